#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int number_hex_digit(char character)
{
    int lower = tolower((unsigned char)character);
    return isdigit(lower) ? lower - '0' : isxdigit(lower) ? lower - 'a' + 10 : -1;
}

static bool has_hex_prefix(const char *string)
{
    return string[0] == '0' && (string[1] == 'x' || string[1] == 'X');
}

static bool parse_digits(const char *digits, int base, uint64_t *value)
{
    uint64_t total = 0;
    if (*digits == '\0')
        return false;
    for (; *digits; digits++) {
        int digit = number_hex_digit(*digits);
        if (digit < 0 || digit >= base || __builtin_mul_overflow(total, base, &total) ||
            __builtin_add_overflow(total, digit, &total))
            return false;
    }
    *value = total;
    return true;
}

bool number_parse_unsigned(const char *string, uint64_t *value)
{
    return has_hex_prefix(string) ? parse_digits(string + 2, 16, value)
                                  : parse_digits(string, 10, value);
}

bool number_parse_hex(const char *string, uint64_t *value)
{
    return parse_digits(has_hex_prefix(string) ? string + 2 : string, 16, value);
}

bool number_parse_real(const char *string, double *value)
{
    if (*string == '\0' || !strchr("0123456789+-.", *string))
        return false;
    char *end;
    double parsed = strtod(string, &end);
    if (*end != '\0' || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}
