// An activity path is a list of numbers in the first twelve bytes of an id, read by nibbles with
// the high one first. The last four bytes are a checksum, which is mixed with the process id.
//   0         the end                      1 to 10   that number
//   11        the next number is a serial that stands for a path that did not fit
//   12 to 15  a number of one to four bytes, which start at the next whole byte, lowest first;
//             if that leaves a nibble over, it is the number's highest
#include "nettrace/cursor.h"
#include "nettrace/event.h"

enum {
    CHECKSUM_SALT = 0x599D99AD,
    PATH_NIBBLES = 24,
    LARGEST_SHORT_NUMBER = 10,
    OVERFLOW_MARK = 11,
    ONE_BYTE = 12,
    PROCESS_ID_BITS = 22, // Linux allows no more
};

static bool has_checksum(const struct nettrace_guid *id, uint32_t process)
{
    uint32_t sum = CHECKSUM_SALT;
    for (size_t at = 0; at < PATH_NIBBLES / 2; at += 4)
        sum += (uint32_t)little_endian(id->bytes + at, 4);
    uint32_t writer = sum ^ (uint32_t)little_endian(id->bytes + PATH_NIBBLES / 2, 4);
    return writer == 0 || (process == 0 ? writer >> PROCESS_ID_BITS == 0 : writer == process);
}

static unsigned nibble_at(const struct nettrace_guid *id, size_t place)
{
    return place % 2 ? id->bytes[place / 2] & 15U : (unsigned)id->bytes[place / 2] >> 4;
}

static size_t write_number(char *text, uint64_t number)
{
    size_t length = number < 10 ? 0 : write_number(text, number / 10);
    text[length] = (char)('0' + number % 10);
    return length + 1;
}

bool nettrace_activity_path(const struct nettrace_guid *id, uint32_t process,
                            char text[NETTRACE_PATH_TEXT_SIZE])
{
    if (!has_checksum(id, process))
        return false;
    size_t length = 0;
    text[length++] = '/';
    for (size_t place = 0; place < PATH_NIBBLES && nibble_at(id, place) != 0;) {
        uint64_t number = nibble_at(id, place++);
        bool overflowed = number == OVERFLOW_MARK;
        if (overflowed && (place == PATH_NIBBLES || (number = nibble_at(id, place++)) < ONE_BYTE))
            return false;
        if (number > LARGEST_SHORT_NUMBER) {
            size_t size = (size_t)number - ONE_BYTE + 1;
            uint64_t highest = place % 2 ? nibble_at(id, place++) : 0;
            if (place + 2 * size > PATH_NIBBLES)
                return false;
            number = highest << 8 * size | little_endian(id->bytes + place / 2, size);
            place += 2 * size;
        }
        text[length++] = overflowed ? '$' : '/';
        length += write_number(text + length, number);
    }
    text[length] = '\0';
    return length > 1;
}
