// Reports get published, and the caller's environment can reach them: through ${env.NAME} in a
// target file, through --env, and in the output of a fetch command or the compiler.
#ifndef RUN_SECRETS_H
#define RUN_SECRETS_H

#include "base/file.h"
#include "result/document.h"

#define SECRETS_MASK "***"

// Masks the value of each of this process's variables whose name marks it as a credential, such as
// GITHUB_TOKEN. Names and verdicts stay as they are.
void secrets_mask(struct document *document);
// Appends those values. False when memory runs out.
bool secrets_list(string_array *secrets);

#endif
