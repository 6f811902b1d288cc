#include "system.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <tabletop/limits.hpp>

#ifdef __APPLE__
#include <malloc/malloc.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten/stack.h>
#else
#include <malloc.h>

// Only a sanitizer defines this. It keeps freed memory for a while, so its own count is the true one.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();  // NOLINT: the name is not ours
#endif

namespace tabletop::detail {
namespace {

std::uintptr_t stack_position() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

struct Stack {
  std::uintptr_t top;  // it grows down from here
  std::size_t size;
};

Stack stack_of_thread() {
#ifdef __APPLE__
  return {reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())),
          pthread_get_stacksize_np(pthread_self())};
#elif defined(__EMSCRIPTEN__)
  return {emscripten_stack_get_base(), 640 << 10};  // the browser's own stack, which we cannot see, ends first
#else
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {stack_position(), limits::stack_bytes};
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(bottom) + size, size};
#endif
}

Stack const& own_stack() {
  thread_local constinit Stack stack{};  // with no hidden test of whether it has been made yet
  if (stack.top == 0) stack = stack_of_thread();
  return stack;
}

}  // namespace

double memory_in_use() {
#ifdef __APPLE__
  return static_cast<double>(mstats().bytes_used);
#elif defined(__EMSCRIPTEN__)
  return static_cast<double>(reinterpret_cast<std::uintptr_t>(sbrk(0)));
#else
  if (__sanitizer_get_current_allocated_bytes != nullptr) {
    return static_cast<double>(__sanitizer_get_current_allocated_bytes());
  }
  double pages = 0;
  double resident = 0;
  double of_files = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> resident >> of_files;
  return (resident - of_files) * static_cast<double>(::sysconf(_SC_PAGESIZE));
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::size_t stack_used() {
  std::uintptr_t const top = own_stack().top;
  return top - std::min(top, stack_position());
}

std::size_t usable_stack() {
  std::size_t const size = std::min<std::size_t>(own_stack().size, 256 << 20);
  return size - std::max(size / 8, std::min<std::size_t>(size / 2, 64 << 10));
}

}  // namespace tabletop::detail
