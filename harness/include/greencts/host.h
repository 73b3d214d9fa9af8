// Threads, child processes and what this process holds.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace greencts {

// Runs `body(index)` on `count` new threads at once and waits for them. The threads have no
// current context. What one throws is thrown here.
void on_threads(std::size_t count, const std::function<void(std::size_t)>& body);
void on_new_thread(const std::function<void()>& body);

// Runs `body` in a new worker, which then calls exit(0). Returns "exit status 0", "signal 11" or
// "hang". It must be the first thing that its case does, as the child runs the case from the top.
std::string fate_of_child(const std::function<void()>& body);

std::size_t heap_bytes_in_use();
std::size_t open_file_count();

}  // namespace greencts
