// The things that a generated scenario can be made of, from the everyday to the rare.
//
// Each names the shipped case that shows it. A target that cannot run that case, or is known to
// fail it, is not asked for the feature. So the model knows no capability and no runtime.
#ifndef EXPLORE_FEATURE_H
#define EXPLORE_FEATURE_H

#include <stdbool.h>

enum feature {
    // Workloads: what a scenario watches.
    FEATURE_EMIT,
    FEATURE_CALLBACKS,
    FEATURE_LATE_PROVIDER,
    FEATURE_PAYLOAD,
    FEATURE_DESCRIBED,
    FEATURE_ACTIVITY,
    FEATURE_COLLECTION,
    FEATURE_SUSPENSION,
    FEATURE_OWN_SUSPENSION,
    FEATURE_ALL_SUSPENSIONS,
    FEATURE_FINALIZERS,
    FEATURE_THROW,
    FEATURE_CATCH,
    FEATURE_CONTENTION,
    FEATURE_NEW_THREAD,
    FEATURE_JIT,
    FEATURE_TYPE_LOAD,
    FEATURE_UNLOAD,
    FEATURE_LOAD,
    FEATURE_PROCESS_INFO,
    FEATURE_ENVIRONMENT,
    // Conditions: the circumstances in which it watches.
    FEATURE_STOP,
    FEATURE_OVERLAP,
    FEATURE_LEVEL,
    FEATURE_KEYWORDS,
    FEATURE_LEVEL_ZERO,
    FEATURE_THREADS,
    FEATURE_BURST,
    FEATURE_OTHER_NAMES,
    FEATURE_ARGUMENTS,
    FEATURE_COMMAND_1,
    FEATURE_COMMAND_3,
    FEATURE_COMMAND_4,
    FEATURE_COMMAND_5,
    FEATURE_EVENT_IDS,
    FEATURE_STACKS,
    FEATURE_RUNDOWN,
    FEATURE_BUFFER,
    FEATURE_STALL,
    FEATURE_FLOOD,
    FEATURE_ABANDON,
    FEATURE_WRITERS,
    FEATURE_STARTUP_SESSION,
    FEATURE_CONNECT_PORT,
    FEATURE_PAUSE,
    FEATURE_DEFAULT_PAUSE,
    FEATURE_OVERSIZE,
    FEATURE_TRACKER,
    FEATURE_SAMPLER,
    FEATURE_SLEEPERS,
    FEATURE_HANDLERS,
    FEATURE_SET_VARIABLE,
    FEATURE_STOP_UNKNOWN,
    FEATURE_UNKNOWN_COMMAND,
    FEATURE_WRONG_MAGIC,
    FEATURE_SHORT_MESSAGE,
    FEATURE_BAD_COLLECT,
    FEATURE_CROWD,
    FEATURE_QUIT,
    FEATURE_EXIT,
    FEATURE_KILL,
    FEATURE_SIGTERM,
    FEATURE_UNHANDLED,
    FEATURE_NARROWING,
    FEATURE_BOXED_IN_NARROW,
    FEATURE_BOOL,
    FEATURE_DECIMAL,
    FEATURE_DEEP_ACTIVITY,
    FEATURE_STOP_PAUSED,
    FEATURE_REMOVE_VARIABLE,
    FEATURE_ZERO_BUFFER,
    FEATURE_EMPTY_COLLECT,
    FEATURE_EMPTY_VARIABLE,
    FEATURE_HALF_ID,
    FEATURE_OTHER_STOPS,
    FEATURE_CUT_COLLECT,
    FEATURE_CUT_VARIABLE,
    FEATURE_HUGE_LENGTH,
    FEATURE_COUNT,
    FEATURE_FIRST_CONDITION = FEATURE_STOP
};

struct feature_example {
    const char *name;
    const char *scenario;
    const char *case_name; // NULL for all of its cases
};

extern const struct feature_example feature_examples[FEATURE_COUNT];

struct features {
    bool has[FEATURE_COUNT];
};

// Looks at those from `first` on.
bool features_include(const struct features *whole, const struct features *part,
                      enum feature first);
// The last one, or FEATURE_COUNT if there is none.
enum feature features_rarest(const struct features *features);

#endif
