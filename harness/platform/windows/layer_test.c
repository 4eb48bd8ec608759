// Criterion does not run on Windows, so this is a plain program. It tries what no real runtime
// exercises, and starts itself as the child.
#include "platform/fs.h"
#include "platform/io.h"
#include "platform/process.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

static int failures;

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static bool expect(bool holds, const char *text, int line)
{
    if (!holds)
        fprintf(stderr, "layer_test.c:%d: %s (%s)\n", line, text, strerror(errno));
    failures += !holds;
    return holds;
}

// Reads until the end, or until the buffer is full.
static size_t read_all(struct channel *channel, char *buffer, size_t size)
{
    size_t done = 0;
    for (ssize_t got = 1; got != 0 && done < size;) {
        got = channel_read(channel, buffer + done, size - done);
        if (got > 0)
            done += (size_t)got;
        else if (got < 0 && EXPECT(errno == EAGAIN))
            channel_wait(&(struct channel_interest){.channel = channel}, 1, 60000);
        else
            break;
    }
    return done;
}

static struct process_exit await_end(struct process *process)
{
    struct process_exit exit_info;
    while (!process_has_ended(process, &exit_info))
        channel_wait(&(struct channel_interest){.channel = process->exit_signal}, 1, 60000);
    process_close(process);
    return exit_info;
}

static void test_arguments_and_variables_arrive_whole(const char *self)
{
    const char *arguments[] = {self, "echo", "", "a b\\", "\"q\\\"", "\\\\x\t", "é日本😀", NULL};
    const char *variables[] = {"b=1", "SystemRoot=C:\\Windows", "Word=old", "WORD=é日本", NULL};
    struct process child;
    char said[200] = "";
    if (!EXPECT(process_start(
            &child, &(struct process_start_info){arguments, variables, ".", PROCESS_PIPED})))
        return;
    read_all(child.output, said, sizeof said - 1);
    EXPECT(strcmp(said, "[][a b\\][\"q\\\"][\\\\x\t][é日本😀]é日本\n") == 0);
    EXPECT(await_end(&child).status == 0);
}

static void test_a_crash_is_told_from_an_exit(const char *self)
{
    static const char *const rows[][2] = {{"42", NULL},
                                          {"0x80008096", NULL},
                                          {"0xC0000005", PROCESS_FAULTED},
                                          {"0xE0434352", PROCESS_ABORTED},
                                          {"0xC000013A", PROCESS_KILLED}};
    for (size_t i = 0; i < ARRAYSIZE(rows); i++) {
        const char *arguments[] = {self, "exit", rows[i][0], NULL};
        struct process child;
        if (!EXPECT(process_start(&child, &(struct process_start_info){.arguments = arguments})))
            return;
        struct process_exit exit_info = await_end(&child);
        EXPECT(strcmp(exit_info.name, rows[i][0]) == 0);
        EXPECT(rows[i][1] ? exit_info.crashed && strcmp(exit_info.crash_kind, rows[i][1]) == 0
                          : !exit_info.crashed);
    }
}

static void test_a_grandchild_ends_with_the_child(const char *self)
{
    const char *arguments[] = {self, "fork", NULL};
    struct process child;
    char said[16] = "";
    if (!EXPECT(process_start(&child, &(struct process_start_info){.arguments = arguments})))
        return;
    read_all(child.output, said, 8);
    HANDLE grandchild = OpenProcess(SYNCHRONIZE, FALSE, strtoul(said, NULL, 16));
    EXPECT(grandchild && WaitForSingleObject(grandchild, 0) == WAIT_TIMEOUT);
    process_close(&child);
    EXPECT(WaitForSingleObject(grandchild, 60000) == WAIT_OBJECT_0);
}

static void test_tcp_carries_bytes_both_ways(void)
{
    uint16_t port = 0;
    struct channel *listener = channel_listen_tcp(&port);
    if (!EXPECT(listener && !channel_accept(listener) && errno == EAGAIN))
        return;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    SOCKET peer = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(connect(peer, (struct sockaddr *)&address, sizeof address) == 0);
    channel_wait(&(struct channel_interest){.channel = listener}, 1, 60000);
    struct channel *connection = channel_accept(listener);
    char heard[8] = "";
    if (!EXPECT(connection && channel_write(connection, "ask", 3) == 3))
        return;
    channel_end_writing(connection);
    EXPECT(recv(peer, heard, sizeof heard, 0) == 3);
    EXPECT(recv(peer, heard, sizeof heard, 0) == 0);
    send(peer, "tell", 4, 0);
    closesocket(peer);
    EXPECT(read_all(connection, heard, sizeof heard) == 4 && strcmp(heard, "tell") == 0);
    channel_close(&connection);
    channel_close(&listener);
}

static void test_a_path_may_be_long(void)
{
    char path[PATH_MAX] = ".";
    char resolved[PATH_MAX];
    while (strlen(path) < 2 * (size_t)MAX_PATH) {
        snprintf(path + strlen(path), 200, "/é日本%0100d", 0);
        EXPECT(fs_make_folder(path, false));
    }
    EXPECT(fs_real_path(path, resolved) && fs_is_absolute(resolved) && strstr(resolved, path + 1));
    memcpy(path + strlen(path), "/file", sizeof "/file");
    int file = io_open(path, IO_CREATE_NEW);
    EXPECT(io_write_all(file, "\n\x1a\n", 3) && io_close(file) && fs_status(path).size == 3);
    EXPECT(io_open(path, IO_CREATE_NEW) < 0 && errno == EEXIST && fs_remove(path));
}

static void test_a_read_only_file_is_replaced_and_removed(void)
{
    EXPECT(io_close(io_open("old", IO_CREATE)) && io_close(io_open("new", IO_CREATE)));
    EXPECT(SetFileAttributesW(L"old", FILE_ATTRIBUTE_READONLY) && fs_rename("new", "old"));
    EXPECT(SetFileAttributesW(L"old", FILE_ATTRIBUTE_READONLY) && fs_remove("old"));
}

static void test_a_share_loses_its_long_prefix(void)
{
    const wchar_t *wide = L"\\\\?\\UNC\\server\\share\\";
    char path[PATH_MAX];
    EXPECT(win32_narrow_path(wide, (DWORD)wcslen(wide), path) &&
           strcmp(path, "//server/share") == 0);
}

static int play_child(const char *self, char **words)
{
    if (strcmp(words[0], "exit") == 0)
        return (int)strtoul(words[1], NULL, 0);
    if (strcmp(words[0], "echo") == 0) {
        while (*++words)
            printf("[%s]", *words);
        return puts(getenv("word")) < 0;
    }
    // A worker has no job of its own, as a runtime's child has none.
    const char *arguments[] = {self, "sleep", NULL};
    struct process child;
    if (strcmp(words[0], "fork") == 0 &&
        process_start(&child,
                      &(struct process_start_info){.arguments = arguments, .role = PROCESS_WORKER}))
        printf("%08lx", (unsigned long)child.id);
    fflush(stdout);
    Sleep(120000);
    return 0;
}

int main(int argc, char **argv)
{
    char self[PATH_MAX];
    system_prepare(&argc, &argv);
    if (!EXPECT(fs_program_path(self)))
        return 1;
    if (argc > 1)
        return play_child(self, argv + 1);
    test_arguments_and_variables_arrive_whole(self);
    test_a_crash_is_told_from_an_exit(self);
    test_a_grandchild_ends_with_the_child(self);
    test_tcp_carries_bytes_both_ways();
    test_a_path_may_be_long();
    test_a_read_only_file_is_replaced_and_removed();
    test_a_share_loses_its_long_prefix();
    return failures > 0;
}
