// Memory for a dying worker's last words. An allocator that aborts on a corrupt heap keeps its
// lock, so a signal handler that used it would deadlock.
#pragma once

namespace greencts {

// From now on, this thread's `new` takes from a fixed block, and its `delete` frees nothing.
void use_spare_heap();

}  // namespace greencts
