// One file that a report goes to. An earlier run's report must not pass for this run's, and no file
// of the user's may be lost.
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include "base/file.h"

bool output_is_stdout(const char *path);
// Whether two reports would go to one place. Neither file need exist yet.
bool output_files_clash(const char *left, const char *right);
// Checks that the file can be written. One that exists is renamed to FILE.earlier, or to
// FILE.earlier.N if that name is taken.
bool output_file_prepare(const char *path, struct error *error);
// Writes the report, and then removes what output_file_prepare renamed.
bool output_file_write(const char *path, const struct text *content, struct error *error);

#endif
