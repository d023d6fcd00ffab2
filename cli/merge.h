#pragma once

#include "io/spec/spec.h"

namespace clothbake {

struct MergeArguments {
  std::vector<Path> reports;
  Paperwork paperwork;
};

void merge(const MergeArguments& arguments);

}  // namespace clothbake
