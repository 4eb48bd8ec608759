#include "check/recording.h"

#include "base/file.h"

#include <stdlib.h>

void recording_append_output(const struct recording *recording, struct text *text)
{
    const struct text *output = &recording->last_output;
    text_append(text, output->length > 0
                          ? "the end of its stdout (the agent's replies) and stderr:\n"
                          : "it printed no message");
    for (size_t i = 0; i < output->length; i++)
        text_append_char(text, output->bytes[i] ? output->bytes[i] : '?');
    if (recording->stacks.length > 0)
        text_format(text, "%sits threads:\n%s", text_ends_with(text_string(text), "\n") ? "" : "\n",
                    text_string(&recording->stacks));
}

void recording_free(struct recording *recording)
{
    struct error unused;
    if (recording->folder)
        file_remove_tree(recording->folder, &unused);
    for (size_t i = 0; i < recording->steps.count; i++)
        record_free(&recording->steps.items[i].reply);
    free(recording->steps.items);
    free(recording->traces.items);
    record_free(&recording->variables);
    text_free(&recording->exit_info.status);
    text_free(&recording->last_output);
    text_free(&recording->stacks);
    arena_free(&recording->arena);
    *recording = (struct recording){0};
}
