// With no heap, an exception that fits no block gets static blocks of its own size, so the linker accounts for it.
#ifndef DETHROW_ROOM_HPP
#define DETHROW_ROOM_HPP
#pragma GCC system_header

#include "borrowed_blocks.hpp"
#include "exception.hpp"

#ifdef DETHROW_NO_HEAP
namespace dethrow {

template <size_t Bytes> struct LargeBlock {
  BlockHeader header;
  unsigned char bytes[Bytes];

  static LargeBlock blocks[DETHROW_LARGE_BLOCKS];

  static void* allocate() {
    for (LargeBlock& block : blocks)
      if (set_if_clear(block.header.taken)) return block.bytes;
    return allocate_anywhere(Bytes);
  }
};
template <size_t Bytes> LargeBlock<Bytes> LargeBlock<Bytes>::blocks[DETHROW_LARGE_BLOCKS];

template <size_t Bytes> struct ThrowingLarge {};

template <class T, size_t Bytes = (room_before_thrown + sizeof(T) + slack_for(sizeof(T)) +
                                   storage_alignment - 1) & -storage_alignment>
DETHROW_INLINE typename Choose<(Bytes > sizeof(Block::bytes)), ThrowingLarge<Bytes>, Throwing>::type room_for(T*) {
  return {};
}

}  // namespace dethrow

template <dethrow::size_t Bytes>
__attribute__((noinline)) void* operator new(dethrow::size_t size, dethrow::ThrowingLarge<Bytes>) {
  return dethrow::Unbuilt::start(dethrow::LargeBlock<Bytes>::allocate(), dethrow::slack_for(size));
}

// The placement argument for a throw's operand. An arm that is never taken gives its type, since decltype would refuse
// a lambda.
#define DETHROW_ROOM_FOR(...) ::dethrow::room_for(true ? nullptr : ::new (::dethrow::Throwing{}) auto(__VA_ARGS__))
#else
#define DETHROW_ROOM_FOR(...) ::dethrow::Throwing{}
#endif

#endif
