// Memory for records that outlive the frame that makes them. Blocks are static, since an exception can outlive
// its thread, and each thread returns to the block it used last, so that threads do not share cache lines.
#ifndef DETHROW_STORAGE_HPP
#define DETHROW_STORAGE_HPP
#pragma GCC system_header

#include "../context.h"
#include "../fatal.hpp"
#include "traits.hpp"

namespace dethrow {

constexpr size_t storage_alignment = __BIGGEST_ALIGNMENT__ < 16 ? __BIGGEST_ALIGNMENT__ : 16;

struct alignas(storage_alignment) BlockHeader {
  unsigned char taken;
  bool on_heap;
};

struct alignas(DETHROW_HOSTED ? 64 : storage_alignment) Block {
  BlockHeader header;
  unsigned char bytes[DETHROW_BLOCK_BYTES - sizeof(BlockHeader)];
};

extern "C" {
DETHROW_SHARED Block dethrow_blocks_v1[DETHROW_BLOCKS];
}

// A processor with no atomic exchange masks its interrupts, since tasks share the blocks.
DETHROW_INLINE bool take(Block& block) {
#if __GCC_ATOMIC_CHAR_LOCK_FREE == 2
  return !__atomic_exchange_n(&block.header.taken, 1, __ATOMIC_ACQUIRE);
#elif defined(__AVR__)
  unsigned char status, taken;
  __asm__ volatile("in %0, __SREG__\n\tcli\n\tld %1, %a2\n\tst %a2, %3\n\tout __SREG__, %0"
                   : "=&r"(status), "=&r"(taken)
                   : "e"(&block.header.taken), "r"(static_cast<unsigned char>(1))
                   : "memory");
  return !taken;
#elif defined(__ARM_ARCH_6M__)
  unsigned mask;
  __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask) : : "memory");
  const bool was_free = !block.header.taken;
  block.header.taken = 1;
  __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
  return was_free;
#else
  return !block.header.taken && (block.header.taken = 1);
#endif
}

// Looking first leaves another core's cache line alone.
DETHROW_INLINE bool seems_free(Block& block) {
  return !DETHROW_HOSTED || !__atomic_load_n(&block.header.taken, __ATOMIC_RELAXED);
}

__attribute__((noinline)) inline void* allocate_anywhere(size_t size) {
  if (size <= sizeof(Block::bytes)) {
#if DETHROW_HOSTED
    // Another thread may favour our last block. Taking it again once it is free would keep the two together.
    for (Block& block : dethrow_blocks_v1)
      if (&block != DETHROW_CONTEXT()->spare_block && seems_free(block) && take(block)) return block.bytes;
#endif
    for (Block& block : dethrow_blocks_v1)
      if (seems_free(block) && take(block)) return block.bytes;
  }
#ifndef DETHROW_NO_HEAP
  if (BlockHeader* header = static_cast<BlockHeader*>(DETHROW_ALLOCATE(sizeof(BlockHeader) + size))) {
    header->on_heap = true;
    return header + 1;
  }
#endif
  fatal(DETHROW_HOSTED ? "dethrow: out of storage; raise DETHROW_BLOCKS or DETHROW_BLOCK_BYTES\n"
                       : "dethrow: out of storage\n");
}

DETHROW_INLINE void* allocate(size_t size) {
#if DETHROW_HOSTED
  Block* spare = static_cast<Block*>(DETHROW_CONTEXT()->spare_block);
  if (DETHROW_LIKELY(size <= sizeof(Block::bytes) && spare && take(*spare))) return spare->bytes;
#endif
  return allocate_anywhere(size);
}

// A record that is never freed leaves the blocks to those that are, if it can.
inline void* allocate_for_good(size_t size) {
#ifndef DETHROW_NO_HEAP
  if (void* memory = DETHROW_ALLOCATE(size)) return memory;
#endif
  return allocate(size);
}

inline void deallocate(void* memory) {
  BlockHeader* header = static_cast<BlockHeader*>(memory) - 1;
#ifndef DETHROW_NO_HEAP
  if (DETHROW_UNLIKELY(header->on_heap)) return DETHROW_FREE(header);
#endif
#if DETHROW_HOSTED
  DETHROW_CONTEXT()->spare_block = header;
#endif
  __atomic_store_n(&header->taken, 0, __ATOMIC_RELEASE);
}

// A type's alignment divides its size, so room for an object can be made before its type is known.
constexpr size_t largest_alignment = DETHROW_HOSTED ? 4096 : storage_alignment;
constexpr size_t alignment_for(size_t size) { return (size | largest_alignment) & -(size | largest_alignment); }

// What an object of this size may have to skip, in order to be aligned.
constexpr size_t slack_for(size_t size) {
  return largest_alignment > storage_alignment && alignment_for(size) > storage_alignment ? alignment_for(size) - 1 : 0;
}

// A Record, then room for an object of this size, directly before which is a pointer to the Record.
template <class Record>
DETHROW_INLINE Record* allocate_with_object(size_t size, void*& object, bool may_be_overaligned = true) {
  constexpr size_t header = (sizeof(Record) + sizeof(void*) + storage_alignment - 1) & -storage_alignment;
  const size_t slack = may_be_overaligned ? slack_for(size) : 0;
  char* memory = static_cast<char*>(allocate(header + size + slack));
  object = memory + header + (-reinterpret_cast<uintptr_t>(memory + header) & slack);
  static_cast<void**>(object)[-1] = memory;
  return reinterpret_cast<Record*>(memory);
}

template <class Record, class T> DETHROW_INLINE Record* record_of(T* object) {
  static_assert(alignof(T) <= largest_alignment, "dethrow cannot store an object that is aligned this strictly");
  return static_cast<Record*>(static_cast<void**>(erase(object))[-1]);
}

}  // namespace dethrow

#endif
