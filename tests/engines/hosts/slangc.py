"""Slang's command line, from the compiler library that the package slangpy has without one."""

import ctypes
import importlib.metadata
import sys

# The library exports this one under its C++ name alone.
SET_COMMAND_LINE_MODE = "_Z28spSetCommandLineCompilerModePN5slang15ICompileRequestE"


def main(arguments: list[str]) -> int:
    files = importlib.metadata.files("slangpy") or []
    library = next(file for file in files if file.name.startswith("libslang-compiler.so"))
    slang = ctypes.CDLL(str(library.locate()))
    slang.spCreateSession.restype = ctypes.c_void_p
    slang.spCreateCompileRequest.restype = ctypes.c_void_p
    slang.spGetDiagnosticOutput.restype = ctypes.c_char_p

    session = ctypes.c_void_p(slang.spCreateSession(None))
    request = ctypes.c_void_p(slang.spCreateCompileRequest(session))
    slang[SET_COMMAND_LINE_MODE](request)
    words = (ctypes.c_char_p * len(arguments))(*map(str.encode, arguments))
    failed = slang.spProcessCommandLineArguments(request, words, len(words))
    failed = failed or slang.spCompile(request)
    sys.stderr.write(slang.spGetDiagnosticOutput(request).decode())
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
