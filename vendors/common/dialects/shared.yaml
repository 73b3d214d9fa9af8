# What every reproducer may use, whatever its API. A helper is written out only if its name is used.
# docs/reproducers.md explains the format.
helpers:
  finish: |
    // Skips the driver's exit handlers, which may wait for work that is still held.
    [[noreturn]] void finish(int status) {
      fflush(stdout);
      _exit(status);
    }
  verdict: |
    void verdict(bool is_right) {
      puts(is_right ? "The fault is not there." : "The fault is there.");
      finish(is_right ? 0 : 1);
    }
  give_up: |
    void give_up(const char* why) {
      printf("Set-up failed: %s\n", why);
      finish(2);
    }
  watch_signals: |
    void watch_signals() {
      static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
      for (int each : crashes) signal(each, [](int which) { printf("observed: %s\n", strsignal(which)), verdict(false); });
      signal(SIGALRM, [](int) { give_up("time ran out"); }), alarm(60);
    }
  in_many_processes: |
    #include <sys/wait.h>
    // The fault is a race that only some processes meet. This returns in each child.
    void in_many_processes() {
      int best = 2;
      for (int tried = 0; tried < 100; ++tried) {
        const pid_t child = fork();
        if (child == 0) return;
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status)) continue;
        if (WEXITSTATUS(status) == 1) finish(1);
        if (WEXITSTATUS(status) == 0) best = 0;
      }
      finish(best);
    }
  hung: |
    void hung(int) {
      puts("observed: the call did not return");
      verdict(false);
    }
  show: |
    Result show(const char* call, Result result) {
      printf("observed: %.*s returned %s (%d)\n", (int)strcspn(call, "("), call, name_of(result), (int)result);
      return result;
    }
  SHOW: |
    #define SHOW(...) show(#__VA_ARGS__, __VA_ARGS__)
  NEED: |
    #define NEED(...) \
      do { if (Result result = __VA_ARGS__) show(#__VA_ARGS__, result), give_up(#__VA_ARGS__); } while (0)
  MAY_REFUSE: |
    // A driver that refuses such a call does not have the fault.
    #define MAY_REFUSE(...) \
      do { if (Result result = __VA_ARGS__) show(#__VA_ARGS__, result), verdict(true); } while (0)
  JUDGE_REFUSAL: |
    // The refusal that is expected of the last call may come from such an earlier one.
    #define JUDGE_REFUSAL(...) \
      do { if (Result result = __VA_ARGS__) verdict(accepted(show(#__VA_ARGS__, result))); } while (0)
  JUDGE_REFUSAL_BY: |
    // This call may refuse in place of the last one, with codes of its own.
    #define JUDGE_REFUSAL_BY(test, ...) \
      do { if (Result result = __VA_ARGS__) show(#__VA_ARGS__, result), verdict(test); } while (0)
  observe: |
    long long observe(long long value) {
      printf("observed: %lld\n", value);
      return value;
    }
  is_between: |
    bool is_between(long long value, long long low, long long high) { return low <= value && value <= high; }
  tell: |
    bool tell(bool holds, const char* if_so, const char* if_not) {
      printf("observed: %s\n", holds ? if_so : if_not);
      return holds;
    }

  now_ns: |
    long long now_ns() {
      timespec time;
      clock_gettime(CLOCK_MONOTONIC, &time);
      return time.tv_sec * 1000000000LL + time.tv_nsec;
    }
  pause_ns: |
    void pause_ns(long long nanoseconds) {
      for (const long long end = now_ns() + nanoseconds; now_ns() < end;) {}
    }
  within_ns: |
    template <class Condition>
    bool within_ns(long long bound, Condition condition) {
      for (const long long start = now_ns();;) {
        const long long waited = now_ns() - start;
        if (condition()) return true;
        if (waited >= bound) return false;
        pause_ns(waited / 16);
      }
    }
  on_new_thread: |
    #include <thread>
    void on_new_thread(void (*calls)()) { std::thread(calls).join(); }
  Thread: |
    #include <semaphore.h>
    #include <thread>
    // A thread that takes turns with the main one.
    struct Thread {
      void run(void (*calls)()) {
        if (!thread.joinable()) {
          sem_init(&given, 0, 0), sem_init(&done, 0, 0);
          thread = std::thread([this] { while (sem_wait(&given), next) next(), sem_post(&done); });
        }
        next = calls;
        sem_post(&given), sem_wait(&done);
      }
      void end() { next = nullptr, sem_post(&given), thread.join(); }

      std::thread thread;
      sem_t given, done;
      void (*next)();
    };

  pinned: |
    // Zeroed host memory that kernels reach at the same address.
    Address pinned(Address& pool, size_t bytes) {
      memset((void*)pool, 0, bytes);
      return (pool += bytes) - bytes;
    }
  pageable: |
    Address pageable(size_t bytes) { return (Address)calloc(bytes, 1); }
  word: |
    volatile unsigned& word(Address at) { return *(volatile unsigned*)at; }
  words_between: |
    bool words_between(Address at, unsigned count, unsigned low, unsigned high) {
      for (unsigned i = 0; i < count; ++i) {
        if (!is_between(word(at + 4 * i), low, high)) return false;
      }
      return true;
    }
  fill_with: |
    template <class T, class Pattern>
    void fill_with(Address at, size_t count, Pattern pattern) {
      for (size_t i = 0; i < count; ++i) ((T*)at)[i] = pattern(i);
    }
  holds_pattern: |
    // From the end, since work that is still running could keep ahead of the check.
    template <class T, class Pattern>
    bool holds_pattern(Address at, size_t count, Pattern pattern) {
      for (size_t i = count; i-- > 0;) {
        const T found = ((volatile T*)at)[i];
        if (found == (T)pattern(i)) continue;
        printf("observed: element %zu is %.10g, and not %.10g\n", i, (double)found, (double)(T)pattern(i));
        return false;
      }
      printf("observed: all %zu elements are right\n", count);
      return true;
    }
  host_work: |
    struct HostWork {
      Address input, output;
      unsigned times, plus;
      long long nanoseconds;
    };
    void host_work(void* argument) {
      const HostWork& work = *(HostWork*)argument;
      if (work.nanoseconds) pause_ns(work.nanoseconds);
      if (work.output) word(work.output) = work.plus + (work.input ? work.times * word(work.input) : 0);
    }

  growth: |
    #include <algorithm>
    // For each cycle, in the median of five batches. One more, the first, fills any pools.
    double growth(double (*gauge)(), const char* unit, int cycles_in_round, void (*round)()) {
      const int rounds = 20 / cycles_in_round + 1;
      double grown[6];
      for (double& each : grown) {
        const double before = gauge();
        for (int i = 0; i < rounds; ++i) round();
        each = (gauge() - before) / (rounds * cycles_in_round);
      }
      std::sort(grown + 1, grown + 6);
      printf("observed: %.10g more %s with each cycle\n", grown[3], unit);
      return grown[3];
    }
  heap_bytes: |
    #include <malloc.h>
    double heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }
  open_files: |
    #include <dirent.h>
    double open_files() {
      DIR* folder = opendir("/proc/self/fd");
      double count = 0;
      while (readdir(folder)) ++count;
      closedir(folder);
      return count;
    }

  Args: |
    struct Args {
      Address input, output;
      unsigned long long count, nanoseconds;
      unsigned value;
      float factor;
      unsigned clock_khz;
    };
  block_index: |
    __device__ unsigned block_index() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
  is_first_thread: |
    __device__ bool is_first_thread() { return threadIdx.x + threadIdx.y + threadIdx.z == 0; }
  publish: |
    __device__ void publish(Address at, unsigned value) {
      *(volatile unsigned*)at = value;
      __threadfence_system();
    }
  hold: |
    __device__ void hold(unsigned long long nanoseconds) {
      for (const auto start = device_ns(); is_first_thread() && device_ns() - start < nanoseconds;) {}
      __syncthreads();
    }
  spin_kernel: |
    __global__ void __launch_bounds__(1024) spin_kernel(Args args) {
      if (args.output && is_first_thread() && block_index() == 0) publish(args.output, 1);
      hold(args.nanoseconds);
    }
  gate_kernel: |
    // Each block stores 1, and waits for the word at `input`. Then it stores 2, or 3 if time ran out.
    __global__ void __launch_bounds__(1024) gate_kernel(Args args) {
      if (is_first_thread()) {
        const auto start = device_ns();
        publish(args.output + 4 * block_index(), 1);
        bool open = false;
        while (!(open = *(volatile unsigned*)args.input) && device_ns() - start < args.nanoseconds) {}
        publish(args.output + 4 * block_index(), open ? 2 : 3);
      }
      __syncthreads();
    }
  marker_kernel: |
    __global__ void __launch_bounds__(1024) marker_kernel(Args args) {
      if (!is_first_thread() || block_index() != 0) return;
      publish(args.output, args.value + (args.input ? *(volatile unsigned*)args.input : 0));
    }
  vector_multiply_kernel: |
    __global__ void __launch_bounds__(1024) vector_multiply_kernel(Args args) {
      for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < args.count; i += gridDim.x * blockDim.x) {
        ((float*)args.output)[i] *= args.factor;
      }
    }
  compute_kernel: |
    __global__ void __launch_bounds__(1024) compute_kernel(Args args) {
      volatile float x = threadIdx.x;
      for (size_t i = 0; i < args.count; ++i) x = x * args.factor + 0.5f;
    }
  Record: |
    struct Record {
      unsigned mp, written;
      unsigned long long unused[2];
    };
  mp_id_kernel: |
    // Each block holds its multiprocessor (MP) for a time, and then says which one it was.
    __global__ void __launch_bounds__(1024) mp_id_kernel(Args args) {
      hold(args.nanoseconds);
      if (is_first_thread()) ((Record*)args.output)[block_index()] = {this_mp(), 1};
    }
  parent_kernel: |
    __global__ void parent_kernel(unsigned blocks, unsigned threads, Args args) {
      mp_id_kernel<<<blocks, threads>>>(args);
    }
  blocks_done: |
    unsigned blocks_done(Address records, unsigned blocks) {
      unsigned done = 0;
      for (unsigned i = 0; i < blocks; ++i) done += ((volatile Record*)records)[i].written;
      return done;
    }
  Mps: |
    #include <set>
    typedef std::set<unsigned> Mps;
  mps_of: |
    Mps mps_of(Address records, unsigned blocks) {
      if (blocks_done(records, blocks) != blocks) give_up("some blocks left no record");
      Mps mps;
      for (unsigned i = 0; i < blocks; ++i) mps.insert(((Record*)records)[i].mp);
      return mps;
    }
  joined: |
    Mps joined(Mps left, const Mps& right) {
      left.insert(right.begin(), right.end());
      return left;
    }
  count_mps: |
    size_t count_mps(const Mps& used) {
      printf("observed: blocks ran on %zu MPs\n", used.size());
      return used.size();
    }
  count_shared: |
    size_t count_shared(const Mps& used, const Mps& others) {
      size_t shared = 0;
      for (unsigned mp : used) shared += others.count(mp);
      printf("observed: blocks ran on %zu MPs, of which %zu are among the other kernel's %zu\n", used.size(), shared, others.size());
      return shared;
    }
