# Turns the survey's lines into the regressions that can be seeded, each with its cases, best first.
# $run is the result document of the survey's run, and $words has the words of each scenario.

def scenario_names($word): $words[0][.scenario][$word] // false;

# Cases whose checks read the field come first, for `run`. Those with the most events follow, since
# invariants need the events that a field refers to. Slow cases are put off.
def rank($seed):
    ((.events_read // []) | index("\($seed.provider)/\($seed.event)") != null) as $reads
    | scenario_names($seed.field | split(".")[-1]) as $names
    | [(if $reads and $names then 0 elif $reads then 1 else 2 end), .seconds > 3, -.breadth];

# One case of each scenario before a second of any, and the widest case second in line.
def best_first($seed):
    map(.rank = rank($seed))
    | [group_by(.scenario)[] | sort_by(.rank) | to_entries[] | .value.rank = [.key] + .value.rank | .value]
    | sort_by(.rank)
    | (.[:1] + (.[1:] | sort_by(.seconds > 3, -.breadth)[:1])) as $first
    | $first + (. - $first)
    | map({scenario, case});

($run[0].results | map(select(.expected and .kept)) | INDEX(.kept)) as $cases
| [inputs | split("\t") | {folder: (.[0] | sub("/[^/]*$"; "")), origin: .[1], provider: .[2], event: .[3], field: .[4], change: .[5]}
   | select($cases[.folder])]
| (group_by(.folder) | map({key: .[0].folder, value: length}) | from_entries) as $breadth
| group_by([.provider, .event, .field, .change])[]
| (.[0] | del(.folder)) as $seed
| $seed + {cases: ([.[].folder] | unique | map(($cases[.] | {scenario, case, seconds, events_read}) + {breadth: $breadth[.]}) | best_first($seed))}
