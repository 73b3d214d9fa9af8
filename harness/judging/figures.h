// The data behind the pictures in a report.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace greencts {

using MpSet = std::set<std::uint32_t>;

struct MpMap {
  struct Partition {
    std::string name;
    std::uint32_t granted;
    MpSet mps;
    MpSet strays;
  };
  std::string title;
  MpSet mps;
  std::vector<Partition> partitions;
};

struct Timeline {
  struct Block {
    std::uint32_t mp;
    double start_us;
    double end_us;
  };
  struct Kernel {
    std::string name;
    std::vector<Block> blocks;
  };
  std::string title;
  std::vector<Kernel> kernels;
};

struct Series {
  struct Axis {
    std::string label;
    std::string unit;
    bool log = false;
  };
  struct Mark {
    double x;
    double y;
    std::string label;
  };
  struct Line {
    std::string name;
    std::vector<Mark> points;
  };
  std::string title;
  Axis x;
  Axis y;
  std::vector<Line> lines;
};

// Its cells are the case's measurements, so that those of several attempts can be pooled.
struct HeatMap {
  struct Cell {
    std::string victim;
    std::string neighbour;
    std::string partitioned;  // Each names a measurement. A slowdown is against `alone`.
    std::string plain;
    std::string alone;
  };
  std::string title;
  std::vector<Cell> cells;
};

using Figure = std::variant<MpMap, Timeline, Series, HeatMap>;

}  // namespace greencts
