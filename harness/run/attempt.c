#include "run/attempt.h"

#include "drive/drive.h"
#include "platform/interrupt.h"

void attempt_case(const struct attempt *attempt, struct result *result)
{
    const struct target *target = attempt->target;
    struct standard standard = {.glossary = attempt->glossary,
                                .capabilities = &target->capabilities,
                                .is_slow_machine = target->deadline_factor > 1,
                                .goldens = attempt->goldens};
    struct recording recording;
    struct error error;
    drive_case(attempt->glossary, target, attempt->variant, &recording);
    judge_recording(&recording, &standard, result);
    bool has_passed = result->outcome == OUTCOME_PASS;
    if (recording.was_launched && !has_passed && !drive_had_room(&recording, &error))
        result_error(result, EXCUSE_NO_ROOM, error.message);
    if (recording.was_launched && attempt->kept_folder && !interrupt_happened() &&
        (attempt->keeps_all || !has_passed) &&
        kept_store(attempt->kept_root, attempt->kept_folder, &recording))
        result_keep(result, attempt->kept_folder);
    recording_free(&recording);
}
