// Takes the input as the reply to each kind of request, and as an advertisement.
#include "ipc/request.h"
#include "ipc/test_source.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const uint16_t commands[] = {IPC_STOP_TRACING,   IPC_PROCESS_INFO,
                                        IPC_PROCESS_INFO_3, IPC_PROCESS_ENVIRONMENT,
                                        IPC_RESUME_RUNTIME, 0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct ipc_source source = ipc_source_of_bytes(&(struct ipc_bytes){bytes, size});
        struct record reply = {0};
        struct error error;
        if (commands[i] != 0)
            ipc_read_reply(&source, commands[i], &reply, &error);
        else
            ipc_read_advertisement(&source, &reply, &error);
        record_free(&reply);
    }
    return 0;
}
