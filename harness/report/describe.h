// Describes cases and targets in words, for every report. The text that these functions append has
// no control characters, except for their own line breaks.
#ifndef REPORT_DESCRIBE_H
#define REPORT_DESCRIBE_H

#include "base/text.h"
#include "result/document.h"

// Lines of untrusted text, each after `indent` spaces.
void describe_lines(struct text *out, const char *lines, int indent);

// Adds an item such as "3 passed", unless the count is 0, to a list that begins at the offset
// `start`. The list's first item comes after `prefix`.
void describe_count(struct text *out, size_t start, const char *prefix, size_t count,
                    const char *words);
// Whether a failure of the row names the rule, or names none.
bool describe_may_have_broken(const struct row *row, const char *rule);
// The scenario's id, and the case's name in brackets if the scenario has several.
void describe_name(struct text *out, const struct row *row);
// The same, followed by " on " and the target.
void describe_name_and_target(struct text *out, const struct document *document,
                              const struct row *row);
// The target's name; or its runtime and version, if the name is a path and they tell it apart.
void describe_target(struct text *out, const struct document *document,
                     const struct document_target *target);
// Such as "coreclr 10.0.12+4f3a..., Linux x64". Empty if nothing is known.
void describe_build(struct text *out, const struct document_target *target);
// Its settings and its command, as a shell would take them.
void describe_command(struct text *out, const struct document_target *target);
// Lines that say what was tested, under the target's label; none if the document does not say.
void describe_identity(struct text *out, const struct document *document,
                       const struct document_target *target);
// Such as "by design", for the first failure that a known failure covers; or NULL.
const char *describe_nature(const struct row *row);
// Such as "8.31 ms".
void describe_value(struct text *out, const struct measurement *measurement);
// Each measured value with its name, after `prefix`; nothing if there is none.
void describe_measurements(struct text *out, const struct row *row, const char *prefix);
// Its status and its first measured value, such as "pass (8.31 ms)".
void describe_cell(struct text *out, const struct row *row);
// One line that says why the case did not simply pass. Empty if it did.
void describe_briefly(struct text *out, const struct row *row);
// One line for the cases of the target that were not run, if there are any.
void describe_not_run(struct text *out, const struct document *document,
                      const struct document_target *target);
// The commonest reasons that made cases of the target unsupported, each with its number of cases.
void describe_unsupported(struct text *out, const struct document *document,
                          const struct document_target *target, size_t most_reasons);
// Such as "3 attempts: 2 inconclusive, 1 pass".
void describe_attempts(struct text *out, const struct row *row);
// Everything about the case, in lines after `indent` spaces.
void describe_fully(struct text *out, const struct row *row, int indent);

#endif
