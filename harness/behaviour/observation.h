// The observed behaviour of one run: what happened, whether or not a check reads it.
//
// It is UTF-8 text. Each line is a letter and its columns, separated by tabs:
//
//   e SESSION PROVIDER EVENT          what the next lines are about; with no event, a whole session
//   s VERSION ID LEVEL KEYWORDS OPCODE [FIELD TYPE]...     one for each of the event's layouts
//   n COUNT ROLE STACKS               how many there were, and whether they had stacks
//   o EVENT...                        the events that first appeared just before it on its thread
//   a WHAT SIDE                       it usually comes just "before" or "after" another event
//   f FIELD WHERE ROLE ZERO SIZE STEP VALUE...
//   r FIELD WHERE EVENT.FIELD...      the other fields that hold the same addresses or ids
//   p FIELD WHERE ROLE PATTERN        the order of its values, or the alignment of its addresses
//
// WHERE tells apart the values of one field: by counter, by key, or by whose code they describe.
// ZERO is 1 if every value is zero or empty. Of the other values, SIZE is the geometric mean, and
// STEP the number of low bits that are zero in all. A column that says nothing is empty.
#ifndef BEHAVIOUR_OBSERVATION_H
#define BEHAVIOUR_OBSERVATION_H

enum {
    // Observations of different formats are not compared. Raise it when a column changes meaning.
    OBSERVATION_FORMAT = 1,
    OBSERVATION_MOST_REFERENTS = 3,
};

// For what is no event: the replies to steps, the exit, and a trace as a whole.
#define OBSERVATION_PROVIDER "epconform"
#define OBSERVATION_EXIT "exit"
#define OBSERVATION_TRACE "trace"
// The field for the number of frames in an event's stack.
#define OBSERVATION_STACK_DEPTH "$stack-depth"

// The ROLE column.
enum observed_role {
    OBSERVED_EXACT = 'x', // the same in every run, as far as is known
    OBSERVED_OWN = 'o', // the same, if the agent is: it describes the agent's or a scenario's code
    OBSERVED_ADDRESS = 'a', // or a handle or an id
    OBSERVED_THREAD = 't',
    OBSERVED_VARIES = 'v',  // only a large difference means anything
    OBSERVED_CLOCK = 'c',   // the same, and it depends on the machine's load
    OBSERVED_BUILD = 'b',   // a small difference only says that it is another build
    OBSERVED_VERSION = 'n', // so does any difference, unless the builds have one version
    OBSERVED_NAMES = 'w',   // the framework's names, of which any two builds have some in common
    OBSERVED_USUAL = 'u',   // exact, but a difference means something only if most cases have it
    OBSERVED_MACHINE = 'm', // the same, and only between runs on one machine
    OBSERVED_DEPTH = 'd',   // the same, and only within one major version
};

#endif
