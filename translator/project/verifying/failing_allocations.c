// Linked into both builds by `verify --fail-allocations`. It makes one of operator new's calls of malloc fail, so the
// program's own operator new throws, as it would if memory ran out. It also counts operator new's blocks that are not
// yet freed. Other blocks are left out: each build's runtime keeps some of its own.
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

enum { most_frames = 64, most_sizes = 1 << 20, buckets = 1 << 18 };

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

struct live_block {
  void* address;
  struct live_block* next;
};

void* __libc_malloc(size_t);
void* __libc_memalign(size_t, size_t);
void __libc_free(void*);

static struct report* report;
static struct function plain_new, aligned_new, array_new;
static struct live_block* live[buckets];
static pthread_mutex_t live_lock = PTHREAD_MUTEX_INITIALIZER;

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

static int is_operator_new(const void* caller) {
  return report && (holds(plain_new, caller) || holds(array_new, caller) || holds(aligned_new, caller));
}

static struct live_block** bucket_of(const void* address) { return &live[(uintptr_t)address / 16 % buckets]; }

static void remember(void* address) {
  struct live_block* block = address ? __libc_malloc(sizeof *block) : NULL;
  if (!block) return;
  pthread_mutex_lock(&live_lock);
  *block = (struct live_block){address, *bucket_of(address)};
  *bucket_of(address) = block;
  ++report->live_blocks;
  pthread_mutex_unlock(&live_lock);
}

static void forget(const void* address) {
  pthread_mutex_lock(&live_lock);
  struct live_block** link = bucket_of(address);
  while (*link && (*link)->address != address) link = &(*link)->next;
  struct live_block* block = *link;
  if (block) {
    *link = block->next;
    --report->live_blocks;
  }
  pthread_mutex_unlock(&live_lock);
  __libc_free(block);
}

static void* allocate(const void* caller, size_t alignment, size_t size) {
  const int is_counted = is_operator_new(caller);
  if (is_counted) {
    const int64_t number = __atomic_fetch_add(&report->allocations, 1, __ATOMIC_RELAXED);
    if (report->failing < 0 && number < most_sizes) report->sizes[number] = (uint32_t)size;
    if (number == report->failing) {
      record_backtrace();
      errno = ENOMEM;
      return NULL;
    }
  }
  void* address = alignment ? __libc_memalign(alignment, size) : __libc_malloc(size);
  if (is_counted) remember(address);
  return address;
}

#pragma GCC visibility push(default)

void* malloc(size_t size) { return allocate(__builtin_return_address(0), 0, size); }

void* aligned_alloc(size_t alignment, size_t size) { return allocate(__builtin_return_address(0), alignment, size); }

int posix_memalign(void** result, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || alignment & (alignment - 1)) return EINVAL;
  void* address = allocate(__builtin_return_address(0), alignment, size);
  if (address) *result = address;
  return address ? 0 : ENOMEM;
}

void free(void* address) {
  if (report && address) forget(address);
  __libc_free(address);
}

#pragma GCC visibility pop
