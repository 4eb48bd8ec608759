// Cases in plain words, for every report. All that these append is free of control characters
// but the line breaks that they add.
#ifndef REPORT_DESCRIBE_H
#define REPORT_DESCRIBE_H

#include "base/text.h"
#include "result/document.h"

// Lines of untrusted text, each after `indent` spaces.
void describe_lines(struct text *out, const char *lines, int indent);

// The scenario's id, and the case's name in brackets if the scenario has several.
// Whether a failure of the row names the rule, or names none.
bool describe_may_have_broken(const struct row *row, const char *rule);
void describe_name(struct text *out, const struct row *row);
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
