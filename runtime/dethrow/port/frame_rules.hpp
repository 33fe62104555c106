// Reads from the unwind tables how one call's stack frame is laid out, and whether an unwinder has work to do in it.
// The format is DWARF's call frame information, as the Linux Standard Base describes it for .eh_frame.
#ifndef DETHROW_PORT_FRAME_RULES_HPP
#define DETHROW_PORT_FRAME_RULES_HPP
#pragma GCC system_header

#include "../core/traits.hpp"

#if DETHROW_LIBRARY_THROWS
namespace dethrow {
namespace abi {

// DWARF's numbers, and the word where a function saves its caller's frame register, counted from its own.
#if defined(__x86_64__)
enum { frame_register = 6, stack_register = 7, return_register = 16, saved_frame_word = 0 };
#elif defined(__i386__)
enum { frame_register = 5, stack_register = 4, return_register = 8, saved_frame_word = 0 };
#elif defined(__aarch64__)
enum { frame_register = 29, stack_register = 31, return_register = 30, saved_frame_word = 0 };
#elif defined(__riscv)
enum { frame_register = 8, stack_register = 2, return_register = 1, saved_frame_word = -2 };
#else
#error "DETHROW_LIBRARY_THROWS is not available on this processor"
#endif

struct TableBases {
  void *text, *data, *function;
};
const void* find_description(uintptr_t code, TableBases*) DETHROW_ABI_SYMBOL("_Unwind_Find_FDE");

// A frame's `end` is the stack pointer of its caller. The slots are offsets from there; zero means "not saved".
struct FrameLayout {
  int end_offset, frame_slot, return_slot;
  bool ends_from_frame_register;
};

struct FrameRule {
  FrameLayout layout;
  bool is_described, has_layout, has_actions;
  uintptr_t personality;
};

struct TableReader {
  const unsigned char* at;

  template <class T> T fixed() {
    T value;
    __builtin_memcpy(&value, at, sizeof value);
    at += sizeof value;
    return value;
  }

  DETHROW_COLD long number(bool is_signed = false) {
    unsigned long value = 0, bits = 0;
    do value |= (*at & 0x7ful) << bits, bits += 7;
    while (*at++ & 0x80);
    return is_signed && (at[-1] & 0x40) && bits < 8 * sizeof value ? value | ~0ul << bits : value;
  }

  DETHROW_COLD uintptr_t pointer(unsigned encoding) {
    enum { size_mask = 0x0f, unsigned_4 = 3, signed_4 = 11, relative = 0x10, indirect = 0x80, omitted = 0xff };
    if (encoding == omitted) return 0;
    const uintptr_t here = reinterpret_cast<uintptr_t>(at), size = encoding & size_mask;
    uintptr_t value = size == unsigned_4 ? fixed<unsigned>() : size == signed_4 ? fixed<int>() : fixed<uintptr_t>();
    if (value && (encoding & relative)) value += here;
    return value && (encoding & indirect) ? *reinterpret_cast<uintptr_t*>(value) : value;
  }
};

// Runs the instructions that describe a function, as far as one call in it.
struct LayoutProgram {
  enum { deepest = 4 };
  uintptr_t code, call;
  long code_factor, data_factor;
  FrameLayout now, initial, remembered[deepest];
  int depth;

  void save(long which, long slot) {
    if (which == frame_register) now.frame_slot = slot;
    if (which == return_register) now.return_slot = slot;
  }
  void restore(long which) { save(which, which == frame_register ? initial.frame_slot : initial.return_slot); }
  bool measure_from(long which) {
    now.ends_from_frame_register = which == frame_register;
    return which == frame_register || which == stack_register;
  }

  // False for whatever ordinary frames do not need, such as an expression. The unwinder then does the walk.
  DETHROW_COLD bool run(TableReader in, const unsigned char* end) {
    while (in.at < end && code <= call) {
      const unsigned operation = *in.at++, operand = operation & 0x3f;
      switch (operation & 0xc0 ? operation & 0xc0 : operation) {
        case 0x00: break;                                                       // nop
        case 0x40: code += operand * code_factor; break;                        // advance_loc
        case 0x02: code += in.fixed<unsigned char>() * code_factor; break;      // advance_loc1
        case 0x03: code += in.fixed<unsigned short>() * code_factor; break;     // advance_loc2
        case 0x04: code += in.fixed<unsigned>() * code_factor; break;           // advance_loc4
        case 0x80: save(operand, in.number() * data_factor); break;             // offset
        case 0x05: in.number(), in.number(); break;                             // offset_extended, of a vector register
        case 0xc0: restore(operand); break;                                     // restore
        case 0x06: restore(in.number()); break;                                 // restore_extended
        case 0x07: save(in.number(), 0); break;                                 // undefined
        case 0x0a: if (depth == deepest) return false; remembered[depth++] = now; break;
        case 0x0b: if (depth == 0) return false; now = remembered[--depth]; break;
        case 0x0c: if (!measure_from(in.number())) return false; now.end_offset = in.number(); break;  // def_cfa
        case 0x0d: if (!measure_from(in.number())) return false; break;         // def_cfa_register
        case 0x0e: now.end_offset = in.number(); break;                         // def_cfa_offset
        case 0x2d: break;                                                       // The return address is signed.
        case 0x2e: in.number(); break;                                          // GNU_args_size
        default: return false;
      }
    }
    return true;
  }
};

// `call` is an address within the instruction.
DETHROW_COLD inline FrameRule read_frame_rule(uintptr_t call) {
  FrameRule rule = {};
  TableBases bases;
  TableReader own = {static_cast<const unsigned char*>(find_description(call, &bases))};
  if (!own.at) return rule;
  const unsigned own_size = own.fixed<unsigned>();
  const unsigned char* const own_start = own.at;
  TableReader common = {own_start - own.fixed<unsigned>()};
  const unsigned common_size = common.fixed<unsigned>();
  const unsigned char* const common_end = common.at + common_size;
  common.at += 5;  // Its identifier and version.
  const char* letters = reinterpret_cast<const char*>(common.at);
  if (*letters != 'z') return rule;
  while (*common.at++) {}

  LayoutProgram program = {reinterpret_cast<uintptr_t>(bases.function), call, common.number(), common.number(true)};
  common.number();  // The register of the return address.
  const long extra_size = common.number();
  const TableReader first_instructions = {common.at + extra_size};
  unsigned code_encoding = 0, actions_encoding = 0xff;
  bool is_signal_frame = false;
  while (*++letters) {
    if (*letters == 'P') rule.personality = common.pointer(common.fixed<unsigned char>());
    if (*letters == 'L') actions_encoding = *common.at++;
    if (*letters == 'R') code_encoding = *common.at++;
    if (*letters == 'S') is_signal_frame = true;
  }
  own.pointer(code_encoding), own.pointer(code_encoding);  // Where the function starts, and its size.
  const long own_extra_size = own.number();
  const TableReader instructions = {own.at + own_extra_size};
  rule.is_described = true;
  rule.has_actions = own.pointer(actions_encoding);

  if (is_signal_frame || !program.run(first_instructions, common_end)) return rule;
  program.initial = program.now;
  rule.has_layout = program.run(instructions, own_start + own_size) && program.now.return_slot;
  rule.layout = program.now;
  return rule;
}

}  // namespace abi
}  // namespace dethrow
#endif

#endif
