#include "nettrace/event.h"
#include "nettrace/test_writer.h"

#include <criterion/criterion.h>

static const char *path_of(const char *bytes, size_t size, uint32_t writer, uint32_t process)
{
    static char text[NETTRACE_PATH_TEXT_SIZE];
    struct nettrace_guid id = {0};
    uint32_t sum = 0x599D99AD;
    for (size_t i = 0; i < size; i++) {
        id.bytes[i] = (uint8_t)bytes[i];
        sum += (uint32_t)id.bytes[i] << i % 4 * 8;
    }
    for (size_t i = 0; i < 4; i++)
        id.bytes[12 + i] = (uint8_t)((sum ^ writer) >> i * 8);
    return nettrace_activity_path(&id, process, text) ? text : "none";
}

#define PATH(bytes) path_of(bytes, sizeof(bytes) - 1, 77, 77)

Test(activity, numbers_of_every_width_are_read)
{
    cr_assert_str_eq(PATH("\x12\x30"), "//1/2/3");
    cr_assert_str_eq(PATH("\x1c\x84\x61"), "//1/132/6/1");
    cr_assert_str_eq(PATH("\x11\xc1\x38\xa0"), "//1/1/312/10");
    cr_assert_str_eq(PATH("\x1d\x00\x10\xf0\xff\xff\xff\xff"), "//1/4096/4294967295");
    cr_assert_str_eq(PATH("\x11\xbc\x05"), "//1/1$5");
    cr_assert_str_eq(PATH("\x1b\xc1\x05"), "//1$261");
    cr_assert_eq(strlen(PATH("\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa")), 73);
}

Test(activity, other_ids_are_no_paths)
{
    cr_assert_str_eq(path_of("\x11", 1, 78, 77), "none");
    cr_assert_str_eq(path_of("\x11", 1, 78, 0), "//1/1");
    cr_assert_str_eq(path_of("\x11", 1, 0, 77), "//1/1");
    cr_assert_str_eq(path_of("\x11", 1, 1U << 30, 0), "none");
    cr_assert_str_eq(PATH(""), "none");
    cr_assert_str_eq(PATH("\xb1"), "none");
    cr_assert_str_eq(PATH("\x11\x11\x11\x11\x11\x11\x11\x11\x11\x11\x11\x1c"), "none");
    cr_assert_str_eq(PATH("\x11\x11\x11\x11\x11\x11\x11\x11\x11\x11\x11\x1b"), "none");
}
