#ifndef BASE_EMBED_H
#define BASE_EMBED_H

// Defines the string `name` as the content of a file, whose path starts at the checkout. The
// compiler does not report that dependency, so the build edge must list the file.
#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ":\n"              \
            ".incbin \"" path "\"\n.byte 0\n.popsection");                                         \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses): it is a declarator */

#endif
