// UTF-8 and little-endian UTF-16, whatever the locale.
#ifndef BASE_UTF_H
#define BASE_UTF_H

#include "base/text.h"

#include <stdint.h>

#define UNICODE_REPLACEMENT 0xfffdU

// The bytes in the first code point. If they are not valid UTF-8: 0, and `point` is left as it was.
// `size` is at least 1.
size_t utf8_decode(const char *bytes, size_t size, uint32_t *point);
bool utf8_is_valid(const char *bytes, size_t size);
// Writes at most four bytes, and returns how many.
size_t utf8_put_point(uint32_t point, char *bytes);
// A lone surrogate becomes U+FFFD.
void utf16_append_as_utf8(struct text *text, const uint8_t *units, size_t unit_count);
// No terminator is added. An invalid byte becomes U+FFFD.
void utf8_append_as_utf16(struct text *text, const char *string);
// For text files as editors save them: turns UTF-16 into UTF-8, drops a byte order mark, and turns
// CRLF into LF.
void utf_normalise_file(struct text *content);

#endif
