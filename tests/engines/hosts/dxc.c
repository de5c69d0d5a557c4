// A command line for dxcompiler.dll, which the package that has it ships without one.
//
//   dxc.exe FILE OPTION...    prints the disassembly; DXC's messages go to the standard error
//
// MinGW has no header for DXC, so the few methods that are needed are called by their place in
// each interface's table.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static const GUID COMPILER_CLASS =
    {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID COMPILER_3 =
    {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID UTILS_CLASS =
    {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
static const GUID UTILS =
    {0x4605c4cb, 0x2019, 0x492a, {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
static const GUID OPERATION_RESULT =
    {0xcedb484a, 0xd4e9, 0x445a, {0xb9, 0x91, 0xca, 0x21, 0xca, 0x15, 0x7d, 0xc2}};

enum { BLOB_POINTER = 3, BLOB_SIZE = 4 };
enum { UTILS_LOAD_FILE = 7, UTILS_INCLUDE_HANDLER = 9 };
enum { COMPILER_COMPILE = 3, COMPILER_DISASSEMBLE = 4 };
enum { RESULT_STATUS = 3, RESULT_OUTPUT = 4, RESULT_MESSAGES = 5 };

#define METHOD(object, place, Returns) ((Returns (*)(void *, ...))(*(void ***)(object))[place])
#define CALL(object, place, ...) check(METHOD(object, place, HRESULT)(object, __VA_ARGS__), #place)

typedef struct {
    void *bytes;
    size_t size;
    UINT encoding;
} Buffer;

static void check(HRESULT status, const char *step) {
    if (FAILED(status)) {
        fprintf(stderr, "%s failed with 0x%lx\n", step, status);
        exit(1);
    }
}

static Buffer contents(void *blob) {
    void *bytes = METHOD(blob, BLOB_POINTER, void *)(blob);
    return (Buffer){bytes, METHOD(blob, BLOB_SIZE, size_t)(blob), CP_UTF8};
}

// Prints the messages of a step, and gives its output if it succeeded.
static Buffer output(void *result, const char *step) {
    void *messages = NULL, *blob;
    HRESULT status;
    CALL(result, RESULT_MESSAGES, &messages);
    if (messages) {
        Buffer text = contents(messages);
        fprintf(stderr, "%.*s", (int)text.size, (char *)text.bytes);
    }
    CALL(result, RESULT_STATUS, &status);
    check(status, step);
    CALL(result, RESULT_OUTPUT, &blob);
    return contents(blob);
}

int wmain(int count, wchar_t **arguments) {
    HMODULE library = LoadLibraryA("dxcompiler.dll");
    check(library ? S_OK : HRESULT_FROM_WIN32(GetLastError()), "loading dxcompiler.dll");
    HRESULT (*create)(const GUID *, const GUID *, void **) =
        (void *)GetProcAddress(library, "DxcCreateInstance");
    void *compiler, *utils, *includes, *file, *result;
    check(create(&COMPILER_CLASS, &COMPILER_3, &compiler), "creating the compiler");
    check(create(&UTILS_CLASS, &UTILS, &utils), "creating the utilities");
    CALL(utils, UTILS_INCLUDE_HANDLER, &includes);
    CALL(utils, UTILS_LOAD_FILE, arguments[1], NULL, &file);

    Buffer source = contents(file);
    CALL(compiler, COMPILER_COMPILE, &source, arguments + 1, count - 1, includes, &OPERATION_RESULT,
         &result);
    Buffer program = output(result, "compiling");
    CALL(compiler, COMPILER_DISASSEMBLE, &program, &OPERATION_RESULT, &result);
    Buffer text = output(result, "disassembling");
    printf("%.*s", (int)text.size, (char *)text.bytes);
    return 0;
}
