// Numbers as people type them. The whole string must be the number, and a leading zero does not
// mean octal.
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

// Decimal, or hexadecimal after 0x.
bool number_parse_unsigned(const char *string, uint64_t *value);
// Hexadecimal, with or without 0x.
bool number_parse_hex(const char *string, uint64_t *value);
// A finite number, with an optional sign, fraction and exponent.
bool number_parse_real(const char *string, double *value);
// The value of a hexadecimal digit, or -1.
int number_hex_digit(char character);

#endif
