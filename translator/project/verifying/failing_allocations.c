// Linked into both builds by `verify --fail-allocations`. It makes one of operator new's calls of malloc fail, so the
// program's own operator new throws, as it would if memory ran out. It also counts the blocks that are not yet freed.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { most_frames = 64, most_sizes = 1 << 20, most_exceptions = 32 };

// A file that dethrow reads afterwards. It is mapped, so it is up to date however the program ends.
struct report {
  int64_t failing;  // dethrow sets this: the number of the allocation that fails, from 0, or -1.
  int64_t allocations;
  int64_t live_blocks;
  int64_t frames[most_frames];  // The calls that led to the failure, as addresses in the program's file.
  uint32_t sizes[most_sizes];
};

struct function {
  const char* start;
  size_t size;
};

void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
void __libc_free(void*);

static struct report* report;
static struct function plain_new, aligned_new, array_new, allocate_exception;
// Only a native build takes its exceptions from the heap, so those blocks are not counted.
static void* exceptions[most_exceptions];

static struct function find(const char* name) {
  struct function found = {dlsym(RTLD_DEFAULT, name), 0};
  Dl_info file;
  void* symbol;
  if (found.start && dladdr1(found.start, &file, &symbol, RTLD_DL_SYMENT) && symbol)
    found.size = ((const ElfW(Sym)*)symbol)->st_size;
  return found;
}

static int holds(struct function function, const void* address) {
  return (uintptr_t)address - (uintptr_t)function.start < function.size;
}

static void stop_reporting(void) { report = NULL; }

__attribute__((constructor(101))) static void start_reporting(void) {
  const char* path = getenv("DETHROW_ALLOCATION_REPORT");
  const int file = path ? open(path, O_RDWR) : -1;
  if (file < 0) return;
  unsetenv("DETHROW_ALLOCATION_REPORT");
  pthread_atfork(NULL, NULL, stop_reporting);
  const int wide = sizeof(size_t) == 8;
  plain_new = find(wide ? "_Znwm" : "_Znwj");
  array_new = find(wide ? "_Znam" : "_Znaj");
  aligned_new = find(wide ? "_ZnwmSt11align_val_t" : "_ZnwjSt11align_val_t");
  allocate_exception = find("__cxa_allocate_exception");
  void* frame;
  backtrace(&frame, 1);  // Its first call allocates.
  void* mapped = mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (mapped != MAP_FAILED) report = mapped;
}

static void record_backtrace(void) {
  void* frames[most_frames];
  int recorded = 0;
  for (int index = 0, count = backtrace(frames, most_frames); index < count; ++index) {
    Dl_info file;
    void* module;
    if (dladdr1(frames[index], &file, &module, RTLD_DL_LINKMAP) && module == _r_debug.r_map)
      report->frames[recorded++] = (int64_t)((uintptr_t)frames[index] - 1 - _r_debug.r_map->l_addr);
  }
}

static int fails(const void* caller, size_t size) {
  if (!report || !(holds(plain_new, caller) || holds(array_new, caller) || holds(aligned_new, caller))) return 0;
  const int64_t number = __atomic_fetch_add(&report->allocations, 1, __ATOMIC_RELAXED);
  if (report->failing < 0 && number < most_sizes) report->sizes[number] = (uint32_t)size;
  if (number != report->failing) return 0;
  record_backtrace();
  errno = ENOMEM;
  return 1;
}

static int swap_exception(void* old, void* new) {
  for (int index = 0; index < most_exceptions; ++index)
    if (exceptions[index] == old && __sync_bool_compare_and_swap(&exceptions[index], old, new)) return 1;
  return 0;
}

static void* counted(void* block, int change) {
  if (report && block) __atomic_fetch_add(&report->live_blocks, change, __ATOMIC_RELAXED);
  return block;
}

#pragma GCC visibility push(default)

void* malloc(size_t size) {
  const void* caller = __builtin_return_address(0);
  if (fails(caller, size)) return NULL;
  void* block = __libc_malloc(size);
  return holds(allocate_exception, caller) && swap_exception(NULL, block) ? block : counted(block, 1);
}

void free(void* block) { __libc_free(block && swap_exception(block, NULL) ? block : counted(block, -1)); }

void* calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size), 1); }

void* realloc(void* block, size_t size) {
  if (block && !size) return __libc_realloc(counted(block, -1), 0);
  return counted(__libc_realloc(block, size), !block);
}

void* memalign(size_t alignment, size_t size) { return counted(__libc_memalign(alignment, size), 1); }

void* aligned_alloc(size_t alignment, size_t size) {
  return fails(__builtin_return_address(0), size) ? NULL : memalign(alignment, size);
}

int posix_memalign(void** result, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || alignment & (alignment - 1)) return EINVAL;
  void* block = fails(__builtin_return_address(0), size) ? NULL : memalign(alignment, size);
  if (block) *result = block;
  return block ? 0 : ENOMEM;
}

#pragma GCC visibility pop
