// Observations come from seeded generators here. compare/changes_test.sh uses those of real traces.
#include "behaviour/changes.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <string.h>

// Appends the lines under an event's `e` line, for one run of one case.
typedef void lines_writer(struct text *out, size_t case_index, enum side side);

struct trial {
    lines_writer *write;
    size_t case_count;
    struct run_history history;
    struct behaviour_changes changes;
    size_t reruns;
};

static uint64_t random_state = 1;

static unsigned random_below(unsigned limit)
{
    random_state = random_state * UINT64_C(6364136223846793005) + 1;
    return (unsigned)(random_state >> 33) % limit;
}

static void run_once(struct trial *trial, size_t case_index, enum side side)
{
    struct text out = {0};
    text_append(&out, "e\tmain\t\t\ne\tmain\tP\tE\n");
    trial->write(&out, case_index, side);
    history_add_run(&trial->history, case_index, side, text_string(&out));
    text_free(&out);
}

// Gives the confirmed changes in one line.
static const char *conduct(struct trial *trial)
{
    for (size_t i = 0; i < trial->case_count; i++) {
        history_add_case(&trial->history, (struct history_case){.seconds = 0.1});
        run_once(trial, i, SIDE_OLD);
        run_once(trial, i, SIDE_NEW);
    }
    while (trial->history.can_rerun[SIDE_NEW] && history_choose_reruns(&trial->history)) {
        for (size_t i = 0; i < SIDE_COUNT * trial->case_count; i++) {
            enum side side = (enum side)(i % SIDE_COUNT);
            if (!history_wants_run(&trial->history, i / SIDE_COUNT, side))
                continue;
            run_once(trial, i / SIDE_COUNT, side);
            trial->reruns += side == SIDE_NEW;
        }
    }
    cr_assert(changes_add(&trial->changes, &trial->history));
    static char line[1000];
    size_t length = 0;
    line[0] = '\0';
    ARRAY_FOR_EACH(const struct behaviour_change, change, &trial->changes.confirmed)
        length +=
            (size_t)snprintf(line + length, sizeof line - length, "%s %s.%s;",
                             behaviour_kind_names[change->kind], change->event, change->field);
    return line;
}

static void end_trial(struct trial *trial)
{
    history_free(&trial->history);
    changes_free(&trial->changes);
}

static void expect_backport(lines_writer *write, size_t case_count, const char *expected)
{
    struct trial trial = {write, case_count, .history.can_rerun = {true, true}};
    cr_expect_str_eq(conduct(&trial), expected);
    end_trial(&trial);
}

static void expect_stored(lines_writer *write, size_t case_count, const char *expected)
{
    struct trial trial = {write, .case_count = case_count};
    cr_expect_str_eq(conduct(&trial), expected);
    end_trial(&trial);
}

static void write_noise(struct text *out, size_t case_index, enum side side)
{
    (void)side;
    text_format(out, "n\t%u\tx\twith stacks\n", 1 + random_below(2));
    text_format(out, "f\tPid\t\tx\t0\t\t\t%u\n", random_below(100000));
    text_format(out, "f\tCoin%zu\t\tx\t0\t\t\t%u\n", case_index, random_below(2));
    unsigned time = 1 + random_below(1U << random_below(12));
    text_format(out, "f\tTime%zu\t\tc\t0\t%u\t%d\n", case_index % 9, time, __builtin_ctz(time));
    text_append(out, random_below(2) ? "e\tmain\tP\tRare\n" : "");
}

Test(behaviour_changes, noise_is_no_change)
{
    for (int i = 0; i < 20; i++)
        expect_backport(write_noise, 60, "");
}

static void write_zeroed_and_random(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    text_append(out,
                side == SIDE_OLD ? "f\tDepth\t\tx\t0\t2\t1\t2\n" : "f\tDepth\t\tx\t1\t\t\t0\n");
    text_format(out, "f\tPid\t\tx\t0\t\t\t%u\n", random_below(1000000));
}

Test(behaviour_changes, a_change_in_every_case_is_listed_once_and_confirmed_in_few)
{
    struct trial trial = {write_zeroed_and_random, 200, .history.can_rerun = {true, true}};
    cr_assert_str_eq(conduct(&trial), "value E.Depth;");
    const struct behaviour_change *change = trial.changes.confirmed.items;
    cr_expect_str_eq(change->old, "2");
    cr_expect_str_eq(change->new, "0");
    cr_expect_eq(change->case_count, 200);
    cr_expect_eq(trial.changes.unconfirmed.count, 0);
    cr_expect_lt(trial.reruns, 40);
    end_trial(&trial);
}

Test(behaviour_changes, against_a_baseline_a_random_value_is_no_change)
{
    struct trial trial = {write_zeroed_and_random, 20, .history.can_rerun = {false, true}};
    cr_expect_str_eq(conduct(&trial), "value E.Depth;");
    end_trial(&trial);
}

static void write_one_odd_case(struct text *out, size_t case_index, enum side side)
{
    bool is_odd = case_index == 7 && side == SIDE_NEW;
    text_format(out, "f\tDepth\t\tx\t0\t\t\t%d\nf\tSize\t\tv\t0\t%d\t\n", is_odd ? 3 : 2,
                is_odd ? 4000 : 1000);
}

Test(behaviour_changes, one_case_is_enough_for_an_exact_value_but_not_for_a_size)
{
    expect_backport(write_one_odd_case, 20, "value E.Depth;");
    expect_stored(write_one_odd_case, 20, "");
}

static void write_doubled_size(struct text *out, size_t case_index, enum side side)
{
    text_format(out, "f\tSize\t\tv\t0\t%zu\t\n",
                (case_index + 1) * (1000 + random_below(100)) << side);
}

Test(behaviour_changes, a_doubled_size_that_varies)
{
    expect_backport(write_doubled_size, 1, "value E.Size;");
    expect_stored(write_doubled_size, 5, "value E.Size;");
}

static void write_doubled_time(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    unsigned time = (100 + random_below(400)) << side;
    text_format(out, "f\tTime\t\tc\t0\t%u\t%d\n", time, __builtin_ctz(time));
}

Test(behaviour_changes, a_doubled_time_whose_ranges_overlap)
{
    expect_backport(write_doubled_time, 10, "value E.Time;");
}

static void write_broken_reference(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    bool is_old = side == SIDE_OLD;
    text_format(out, "f\tId\t\ta\t0\t%s\t\nr\tId\t%s\n", is_old ? "1.4e14" : "2.8e14",
                is_old ? "\tF.Id" : "");
    text_format(out, "r\tThread\t%s\n", is_old ? "\tany event.$thread" : "");
    text_format(out, "e\tmain\tP\tF\nr\tId\t%s\n", is_old ? "\tE.Id" : "");
}

Test(behaviour_changes, the_wrong_address_is_blamed_and_not_the_one_that_it_equalled)
{
    expect_backport(write_broken_reference, 3, "value E.Id;value E.Thread;");
}

static void write_earlier_version(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    text_append(out, side == SIDE_OLD ? "s\t3\t7\t4\t0x1\t0\tA\tint32\tB\tstruct\tB.C\tint32\n"
                                      : "s\t2\t7\t4\t0x1\t0\tA\tint64\ne\tmain\tP\tNew\n");
}

Test(behaviour_changes, one_stored_run_confirms_the_metadata_but_not_an_event)
{
    expect_stored(write_earlier_version, 1, "field-removed E.B;field-type E.A;version E.;");
    expect_backport(write_earlier_version, 1,
                    "field-removed E.B;field-type E.A;version E.;event-added New.;");
}

static void write_swapped_ids(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    const char *const others[] = {"F.Module", "G.Assembly"};
    text_format(out, "r\tModule\t\t%s\nr\tAssembly\t\t%s\n", others[side], others[!side]);
}

static void write_swapped_layout(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    const char *const names[] = {"A", "B"};
    text_format(out, "s\t1\t7\t4\t0x1\t0\t%s\tint32\t%s\tint32\n", names[side], names[!side]);
}

static void write_inserted_field(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    text_format(out, "s\t1\t7\t4\t0x1\t0%s\tB\tint32\n", side == SIDE_NEW ? "\tA\tint32" : "");
}

Test(behaviour_changes, two_fields_that_change_places)
{
    expect_backport(write_swapped_ids, 3, "value E.Assembly;value E.Module;");
    expect_backport(write_swapped_layout, 1, "field-moved E.A;field-moved E.B;");
    expect_backport(write_inserted_field, 1, "field-added E.A;");
}

static void write_every_third_lost(struct text *out, size_t case_index, enum side side)
{
    size_t count = case_index < 20 ? 2 : case_index;
    text_format(out, "n\t%zu\tb\twith stacks\n", count - (side == SIDE_NEW ? count / 3 : 0));
}

Test(behaviour_changes, cases_with_too_few_events_do_not_hide_a_loss)
{
    expect_backport(write_every_third_lost, 24, "count E.;");
}

static void write_names(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    text_format(out, "f\tRenamed\t\tw\t0\t\t\tList\t%s\n", side == SIDE_OLD ? "Map" : "Table");
    text_format(out, "f\tCut\t\tw\t0\t\t\t\"\"\t%s\n", side == SIDE_OLD ? "List\tMap" : "Lis\tMa");
}

Test(behaviour_changes, another_build_changes_some_names_and_a_fault_changes_all)
{
    expect_backport(write_names, 3, "value E.Cut;");
}

static void write_flags(struct text *out, size_t case_index, enum side side)
{
    text_format(out, "f\tAlways\t\tm\t0\t\t\t%d\nf\tOnce\t\tm\t0\t\t\t%d\n", 8 + side,
                case_index == 0 ? 8 + side : 8);
    text_format(out, "p\tFlag\t2 values\tx\t%d then %d\n", side, !side);
}

Test(behaviour_changes, a_setting_or_an_order_must_change_in_most_cases)
{
    expect_backport(write_flags, 5, "value E.Always;order E.Flag;");
    expect_stored(write_flags, 5, "");
}

static void write_size_plus_one(struct text *out, size_t case_index, enum side side)
{
    unsigned size = 8 * (1000 + (unsigned)case_index) + side;
    text_format(out, "f\tSize\t\tv\t0\t%u\t%d\n", size, __builtin_ctz(size));
}

Test(behaviour_changes, a_size_that_is_off_by_one)
{
    expect_backport(write_size_plus_one, 15, "value E.Size;");
}

static void write_offsets(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    text_format(out, "f\tShifted\t\tb\t0\t20\t0\t%d\t%d\n", side, 20 + side);
    text_format(out, "f\tRebuilt\t\tb\t0\t20\t0\t0\t%d\n", 20 + side);
}

Test(behaviour_changes, offsets_that_no_longer_start_from_zero)
{
    expect_backport(write_offsets, 5, "value E.Shifted;");
}

static void write_other_build(struct text *out, size_t case_index, enum side side)
{
    (void)case_index;
    text_format(out,
                "n\t%d\tb\twith stacks\nf\tToken\t\tb\t0\t%d\t\t%d\nf\tPatch\t\tn\t%d\t\t\t%d\n",
                500 + side, 900 + side, 900 + side, !side, 11 * side);
}

Test(behaviour_changes, what_identifies_a_build_is_listed_apart)
{
    struct trial trial = {write_other_build, 3, .history.can_rerun = {true, true}};
    cr_expect_str_eq(conduct(&trial), "");
    cr_expect_eq(trial.changes.identity.count, 3);
    cr_expect_eq(trial.reruns, 0);
    end_trial(&trial);
    trial =
        (struct trial){write_other_build, 3, .history = {{true, true}, .has_one_version = true}};
    cr_expect_str_eq(conduct(&trial), "value E.Patch;");
    end_trial(&trial);
}

static void write_scraps(struct text *out, size_t case_index, enum side side)
{
    static const char *const scraps[] = {"\t",  "\t",  "\t",  "\n",    "\ne", "\nf",
                                         "\nr", "\ns", "\nn", "\no",   "\np", "1",
                                         "0",   "x",   "-1",  "1e999", "nan"};
    (void)case_index;
    (void)side;
    for (int i = 0; i < 200; i++)
        text_append(out, scraps[random_below(COUNT_OF(scraps))]);
}

Test(behaviour_changes, a_damaged_observation_does_no_harm)
{
    struct trial trial = {write_scraps, .case_count = 200};
    for (size_t i = 0; i < trial.case_count; i++) {
        history_add_case(&trial.history, (struct history_case){0});
        for (size_t run = 0; run < 4; run++)
            run_once(&trial, i, (enum side)(run % SIDE_COUNT));
    }
    cr_expect(changes_add(&trial.changes, &trial.history));
    cr_expect_gt(trial.changes.unconfirmed.count, 0);
    end_trial(&trial);
}
