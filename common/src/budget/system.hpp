// What the system says about this program's memory and this thread's stack.
#pragma once

#include <cstddef>

namespace tabletop::detail {

/// In bytes. Only a difference between two readings means anything.
double memory_in_use();

/// Hands freed memory back, so that it is counted again when it is used again.
void release_free_memory();

std::size_t stack_used();

/// What the thread has, less some room for the work between two checks and for throwing.
std::size_t usable_stack();

}  // namespace tabletop::detail
