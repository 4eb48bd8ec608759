#include "explore/feature.h"

#include <stddef.h>

const struct feature_example feature_examples[FEATURE_COUNT] = {
    [FEATURE_EMIT] = {"emit", "session/levels", NULL},
    [FEATURE_CALLBACKS] = {"callbacks", "session/callbacks", NULL},
    [FEATURE_LATE_PROVIDER] = {"late-provider", "session/late-provider", "ipc"},
    [FEATURE_PAYLOAD] = {"payload", "payload/integers", NULL},
    [FEATURE_DESCRIBED] = {"described", "payload/array", NULL},
    [FEATURE_ACTIVITY] = {"activity", "payload/thread-activity", NULL},
    [FEATURE_COLLECTION] = {"collection", "runtime/gc-events", NULL},
    [FEATURE_SUSPENSION] = {"suspension", "suspend/event-shape", NULL},
    [FEATURE_OWN_SUSPENSION] = {"own-suspension", "suspend/busy-threads", NULL},
    [FEATURE_ALL_SUSPENSIONS] = {"all-suspensions", "suspend/non-gc-count", NULL},
    [FEATURE_FINALIZERS] = {"finalizers", "runtime/finalizers", "informational"},
    [FEATURE_THROW] = {"throw", "runtime/exception-thrown", NULL},
    [FEATURE_CATCH] = {"catch", "runtime/exception-catch", NULL},
    [FEATURE_CONTENTION] = {"contention", "runtime/contention", NULL},
    [FEATURE_NEW_THREAD] = {"new-thread", "runtime/thread-created", NULL},
    [FEATURE_JIT] = {"jit", "runtime/jit", NULL},
    [FEATURE_TYPE_LOAD] = {"type-load", "runtime/type-load", NULL},
    [FEATURE_UNLOAD] = {"unload", "runtime/assembly-unload", NULL},
    [FEATURE_THROW_STACK] = {"throw-stack", "runtime/exception-stack", NULL},
    [FEATURE_LOCK_OWNER] = {"lock-owner", "runtime/contention-owner", NULL},
    [FEATURE_POOL] = {"pool", "runtime/thread-pool", NULL},
    [FEATURE_ALLOCATION] = {"allocation", "runtime/allocation-tick", NULL},
    [FEATURE_ALLOCATION_SAMPLING] = {"allocation-sampling", "runtime/allocation-sampling", NULL},
    [FEATURE_BROKEN_PROVIDER] = {"broken-provider", "payload/source-error", NULL},
    [FEATURE_LOAD] = {"load", "binder/default-stages", "missing"},
    [FEATURE_PROCESS_INFO] = {"process-info", "ipc/process-info", NULL},
    [FEATURE_ENVIRONMENT] = {"environment", "ipc/process-environment", NULL},
    [FEATURE_SOCKET_FILE] = {"socket-file", "ipc/default-socket", NULL},
    [FEATURE_STOP] = {"stop", "session/overlapping", NULL},
    [FEATURE_OVERLAP] = {"overlap", "session/overlapping", NULL},
    [FEATURE_LEVEL] = {"level", "session/levels", NULL},
    [FEATURE_KEYWORDS] = {"keywords", "session/keywords", NULL},
    [FEATURE_LEVEL_ZERO] = {"level-zero", "session/levels", NULL},
    [FEATURE_THREADS] = {"threads", "session/every-event-arrives", NULL},
    [FEATURE_BURST] = {"burst", "session/sequence-numbers", NULL},
    [FEATURE_OTHER_NAMES] = {"other-names", "session/provider-names", NULL},
    [FEATURE_ARGUMENTS] = {"arguments", "session/arguments", NULL},
    [FEATURE_COMMAND_1] = {"collect-tracing-1", "ipc/collect-tracing", "v1"},
    [FEATURE_COMMAND_3] = {"collect-tracing-3", "ipc/collect-tracing", "v3"},
    [FEATURE_COMMAND_4] = {"collect-tracing-4", "ipc/collect-tracing", "v4"},
    [FEATURE_COMMAND_5] = {"collect-tracing-5", "ipc/collect-tracing", "v5"},
    [FEATURE_EVENT_IDS] = {"event-ids", "session/event-ids", NULL},
    [FEATURE_STACKS] = {"stacks", "session/stacks-flag", NULL},
    [FEATURE_RUNDOWN] = {"rundown", "rundown/order", NULL},
    [FEATURE_BUFFER] = {"buffer", "session/buffer-size", NULL},
    [FEATURE_STALL] = {"stall", "session/stalled-reader", NULL},
    [FEATURE_FLOOD] = {"flood", "session/buffer-size", NULL},
    [FEATURE_ABANDON] = {"abandon", "session/vanished-client", NULL},
    [FEATURE_WRITERS] = {"writers", "session/stop-while-writing", NULL},
    [FEATURE_STARTUP_SESSION] = {"startup-session", "session/late-provider", "startup"},
    [FEATURE_CONNECT_PORT] = {"connect-port", "ipc/reconnect", NULL},
    [FEATURE_PAUSE] = {"pause", "ipc/sessions-while-paused", NULL},
    [FEATURE_DEFAULT_PAUSE] = {"default-pause", "ipc/default-port-suspend", NULL},
    [FEATURE_TWO_PAUSES] = {"two-pauses", "ipc/every-port-resumes", NULL},
    [FEATURE_LATE_LISTENER] = {"late-listener", "ipc/late-listener", NULL},
    [FEATURE_PORT_TAGS] = {"port-tags", "ipc/port-tags", NULL},
    [FEATURE_ATTACH_PROFILER] = {"attach-profiler", "ipc/attach-profiler", NULL},
    [FEATURE_OVERSIZE] = {"oversize", "payload/size-limit", NULL},
    [FEATURE_TRACKER] = {"tracker", "payload/activity-nesting", "one-thread"},
    [FEATURE_SAMPLER] = {"sampler", "sampler/two-sessions", NULL},
    [FEATURE_SLEEPERS] = {"sleepers", "sampler/sleeping-threads", NULL},
    [FEATURE_SPINNERS] = {"spinners", "sampler/managed-sample-type", NULL},
    [FEATURE_METHOD_NAMES] = {"method-names", "sampler/several-threads", NULL},
    [FEATURE_RATE_KNOB] = {"rate-knob", "sampler/rate-knob", NULL},
    [FEATURE_SNAPSHOT] = {"snapshot", "runtime/heap-snapshot", NULL},
    [FEATURE_HANDLERS] = {"handlers", "binder/failing-handler", NULL},
    [FEATURE_LOAD_BY_PATH] = {"load-by-path", "binder/load-fields", "path"},
    [FEATURE_LOAD_FROM] = {"load-from", "binder/load-from", NULL},
    [FEATURE_HELD_LOAD] = {"held-load", "binder/mid-load", NULL},
    [FEATURE_CORE_LIBRARY] = {"core-library", "binder/corelib-resources", NULL},
    [FEATURE_SET_VARIABLE] = {"set-variable", "ipc/set-variable", NULL},
    [FEATURE_STOP_UNKNOWN] = {"stop-unknown", "ipc/stop-unknown-session", NULL},
    [FEATURE_UNKNOWN_COMMAND] = {"unknown-command", "ipc/unknown-command", NULL},
    [FEATURE_WRONG_MAGIC] = {"wrong-magic", "ipc/wrong-magic", NULL},
    [FEATURE_SHORT_MESSAGE] = {"short-message", "ipc/short-message", NULL},
    [FEATURE_BAD_COLLECT] = {"bad-collect", "ipc/bad-collect-request", NULL},
    [FEATURE_CROWD] = {"crowd", "session/sixty-four", NULL},
    [FEATURE_QUIT] = {"quit", "shutdown/several-sessions", NULL},
    [FEATURE_EXIT] = {"exit", "shutdown/exit", NULL},
    [FEATURE_KILL] = {"kill", "shutdown/sudden-death", "sigkill"},
    [FEATURE_SIGTERM] = {"sigterm", "shutdown/sigterm", NULL},
    [FEATURE_UNHANDLED] = {"unhandled", "shutdown/unhandled-exception", NULL},
    [FEATURE_NARROWING] = {"narrowing", "session/filter-recomputed", NULL},
    [FEATURE_BOXED_IN_NARROW] = {"boxed-in-narrow", "session/keywordless-payloads", NULL},
    [FEATURE_BOOL] = {"bool", "payload/self-describing-bool", NULL},
    [FEATURE_DECIMAL] = {"decimal", "payload/self-describing-decimal", NULL},
    [FEATURE_DEEP_ACTIVITY] = {"deep-activity", "payload/activity-nesting", "deep"},
    [FEATURE_OLD_VERSION] = {"old-version", "binder/version-mismatch-result", NULL},
    [FEATURE_DECIMAL_RATE] = {"decimal-rate", "sampler/rate-knob-decimal", NULL},
    [FEATURE_STOP_PAUSED] = {"stop-paused", "ipc/stop-while-paused", NULL},
    [FEATURE_REMOVE_VARIABLE] = {"remove-variable", "ipc/remove-variable", NULL},
    [FEATURE_ZERO_BUFFER] = {"zero-buffer", "ipc/zero-buffer", NULL},
    [FEATURE_EMPTY_COLLECT] = {"empty-collect", "ipc/missing-payload", "collect"},
    [FEATURE_EMPTY_VARIABLE] = {"empty-variable", "ipc/missing-payload", "set-variable"},
    [FEATURE_HALF_ID] = {"half-id", "ipc/missing-payload", "half-a-session-id"},
    [FEATURE_OTHER_STOPS] = {"other-stops", "session/process-info-once", NULL},
    [FEATURE_CUT_COLLECT] = {"cut-collect", "ipc/bad-collect-request", NULL},
    [FEATURE_CUT_VARIABLE] = {"cut-variable", "ipc/bad-collect-request", NULL},
    [FEATURE_HUGE_LENGTH] = {"huge-length", "ipc/bad-collect-request", NULL},
};

bool features_include(const struct features *whole, const struct features *part, enum feature first)
{
    for (enum feature feature = first; feature < FEATURE_COUNT; feature++) {
        if (part->has[feature] && !whole->has[feature])
            return false;
    }
    return true;
}

enum feature features_rarest(const struct features *features)
{
    enum feature rarest = FEATURE_COUNT;
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (features->has[feature])
            rarest = feature;
    }
    return rarest;
}
