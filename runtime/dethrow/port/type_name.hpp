// The name that the compiler's own RTTI would give a type.
#ifndef DETHROW_TYPE_NAME_HPP
#define DETHROW_TYPE_NAME_HPP
#pragma GCC system_header

#include "../core/traits.hpp"

// The symbol of `dethrow_spelling(T*)` is a fixed prefix and then T's mangled name. It has to be a function of the
// global namespace and no template, or the substitutions within that name would be numbered differently.
template <class T> struct dethrow_speller {
  friend DETHROW_HIDDEN void dethrow_spelling(T*) {}
};
#define DETHROW_SPELLING_PREFIX DETHROW_SYMBOL_NAME("_Z16dethrow_spellingP")

// How an asm statement takes an address as an operand, and prints its bare symbol.
#if (defined(__x86_64__) || defined(__i386__)) && defined(__clang__)
#define DETHROW_SYMBOL_OPERAND "X"
#define DETHROW_SYMBOL_TEXT(operand) "%P" #operand
#elif defined(__x86_64__) || defined(__i386__)
#define DETHROW_SYMBOL_OPERAND "X"
#define DETHROW_SYMBOL_TEXT(operand) "%p" #operand
#elif defined(__aarch64__) || defined(__riscv)
#define DETHROW_SYMBOL_OPERAND "S"
#define DETHROW_SYMBOL_TEXT(operand) "%" #operand
#elif defined(__wasm__)
#define DETHROW_SYMBOL_OPERAND "i"
#define DETHROW_SYMBOL_TEXT(operand) "%" #operand
#else
#define DETHROW_SYMBOL_OPERAND "X"
#define DETHROW_SYMBOL_TEXT(operand) "%c" #operand
#endif

#if DETHROW_TYPE_NAMES
namespace dethrow {

// Can a type of another unit have the same name? Those of anonymous namespaces and static functions can.
inline bool is_ambiguous_name(const char* name) {
  bool local = false;
  for (const char* p = name; *p; ++p) {
    if (*p == '$' || *p == '.') return true;
    if (*p == 'Z') local = true;
    if (local && *p == 'L' && p[1] >= '1' && p[1] <= '9') return true;
    if (*p < '1' || *p > '9') continue;
    size_t length = 0;
    while (*p >= '0' && *p <= '9') length = length * 10 + size_t(*p++ - '0');
    if (*p == '$' || *p == '.' || __builtin_strncmp(p, "_GLOBAL__N", 10) == 0) return true;
    for (; length > 0 && *p; --length) ++p;
    --p;
  }
  return false;
}

// A leading '*' tells std::type_info to compare addresses.
// On WebAssembly it is not cold, or Clang would find its caller so too, and give that another section.
#ifndef __wasm__
DETHROW_COLD
#endif
inline const char* finish_name(char* symbol) {
#ifdef _WIN32
  return is_ambiguous_name(symbol + 1) ? symbol : symbol + 1;
#else
  char* name = symbol + sizeof DETHROW_SPELLING_PREFIX - 1;
  if (!is_ambiguous_name(name)) return name;
  __atomic_store_n(name - 1, '*', __ATOMIC_RELAXED);
  return name - 1;
#endif
}

}  // namespace dethrow

// DETHROW_STORE_NAME puts that symbol at the label DETHROW_NAME_LABEL.
#if defined(__APPLE__)
#define DETHROW_NAME_LABEL "Ldethrow_name%="
#define DETHROW_STORE_NAME \
  ".pushsection __DATA,__data\n" DETHROW_NAME_LABEL ": .asciz \"" DETHROW_SYMBOL_TEXT(1) "\"\n.popsection\n"
#elif defined(_WIN32)
// The assembler cannot return to a section, so the name lies in the code, with its '*' already in the prefix's place.
#define DETHROW_NAME_LABEL ".Ldethrow_name%="
#define DETHROW_STORE_NAME                                                                                       \
  "jmp .Ldethrow_end%=\n" DETHROW_NAME_LABEL ": .byte 42\n.set .Ldethrow_skip%=, %c2\n.irpc c," DETHROW_SYMBOL_TEXT(1) "\n" \
  ".if .Ldethrow_skip%= <= 0\n.ascii \"\\c\"\n.endif\n.set .Ldethrow_skip%=, .Ldethrow_skip%= - 1\n.endr\n"        \
  ".byte 0\n.Ldethrow_end%=:\n"
#define DETHROW_NAME_OPERAND sizeof DETHROW_SPELLING_PREFIX - 1
#elif defined(__wasm__)
// The assembler returns to a section by its name, which follows from that of a static function.
#define DETHROW_NAME_LABEL ".Ldethrow_name%="
#define DETHROW_STORE_NAME                                                                            \
  ".section .data.dethrow_name%=,\"\",@\n" DETHROW_NAME_LABEL ": .asciz \"" DETHROW_SYMBOL_TEXT(1) "\"\n.size " \
  DETHROW_NAME_LABEL ", .-" DETHROW_NAME_LABEL "\n.section .text.%2,\"\",@\n"
#define DETHROW_NAME_OPERAND &dethrow_name_of<T>
#define DETHROW_NAME_LINKAGE static
#else
#define DETHROW_NAME_LABEL ".Ldethrow_name%="
#define DETHROW_STORE_NAME \
  ".pushsection .data.dethrow_names,\"aw?\"\n" DETHROW_NAME_LABEL ": .asciz \"" DETHROW_SYMBOL_TEXT(1) "\"\n.popsection\n"
#endif
#ifndef DETHROW_NAME_OPERAND
#define DETHROW_NAME_OPERAND 0
#endif
#ifndef DETHROW_NAME_LINKAGE
#define DETHROW_NAME_LINKAGE
#endif

// DETHROW_FIND_NAME puts that label's address in operand 0, wherever the code has been loaded.
#if defined(__x86_64__)
#define DETHROW_FIND_NAME "lea {" DETHROW_NAME_LABEL "(%%rip), %0|%0, [rip + " DETHROW_NAME_LABEL "]}"
#elif defined(__i386__) && defined(__PIC__)
#define DETHROW_FIND_NAME \
  "call .Ldethrow_here%=\n.Ldethrow_here%=: pop %0\nadd $" DETHROW_NAME_LABEL "-.Ldethrow_here%=, %0"
#elif defined(__i386__)
#define DETHROW_FIND_NAME "mov $" DETHROW_NAME_LABEL ", %0"
#elif defined(__aarch64__) && defined(__APPLE__)
#define DETHROW_FIND_NAME "adrp %0, " DETHROW_NAME_LABEL "@PAGE\nadd %0, %0, " DETHROW_NAME_LABEL "@PAGEOFF"
#elif defined(__aarch64__)
#define DETHROW_FIND_NAME "adrp %0, " DETHROW_NAME_LABEL "\nadd %0, %0, :lo12:" DETHROW_NAME_LABEL
#elif defined(__arm__)
#define DETHROW_FIND_NAME                                                                            \
  "adr %0, .Ldethrow_here%=\nldr r3, [%0]\nadd %0, %0, r3\nb .Ldethrow_end%=\n.balign 4\n"            \
  ".Ldethrow_here%=: .word " DETHROW_NAME_LABEL " - .\n.Ldethrow_end%=:"
#define DETHROW_NAME_CLOBBERS "r3", "cc"
#elif defined(__riscv)
#define DETHROW_FIND_NAME "lla %0, " DETHROW_NAME_LABEL
#elif defined(__wasm32__) && defined(__PIC__)
#define DETHROW_FIND_NAME \
  ".globaltype __memory_base, i32\nglobal.get __memory_base\ni32.const " DETHROW_NAME_LABEL "@MBREL\ni32.add\nlocal.set %0"
#elif defined(__wasm32__)
#define DETHROW_FIND_NAME "i32.const " DETHROW_NAME_LABEL "\nlocal.set %0"
#else
#error "DETHROW_TYPE_NAMES is not available on this processor"
#endif
#ifndef DETHROW_NAME_CLOBBERS
#define DETHROW_NAME_CLOBBERS
#endif

template <class T> DETHROW_NAME_LINKAGE __attribute__((noinline)) const char* dethrow_name_of() {
  (void)sizeof(dethrow_speller<T>);
  void dethrow_spelling(T*);
  char* symbol;
  __asm__(DETHROW_STORE_NAME DETHROW_FIND_NAME
          : "=r"(symbol)
          : DETHROW_SYMBOL_OPERAND(static_cast<void (*)(T*)>(&dethrow_spelling)), "i"(DETHROW_NAME_OPERAND)
          : DETHROW_NAME_CLOBBERS);
  return dethrow::finish_name(symbol);
}

#undef DETHROW_NAME_LABEL
#undef DETHROW_STORE_NAME
#undef DETHROW_FIND_NAME
#undef DETHROW_NAME_OPERAND
#undef DETHROW_NAME_LINKAGE
#undef DETHROW_NAME_CLOBBERS
#endif

#endif
