// One job of a batch, as it is sent to a process of its own and run there.
#pragma once

#include "io/batch/records.h"
#include "io/pipeline/diagnostics.h"

namespace clothbake {

struct WorkOrder {
  BatchJob job;
  std::string reason;  ///< Why the job is to be baked.
  Path state_folder;   ///< With `list`, what the batch's `Records` were made from.
  std::string list;
  std::vector<std::string> allowed_folders;
  int cores = 1;
  Path summary;  ///< The batch's Markdown summary; empty if it writes none to a file.
};

/// Encodes an order for another process. Names that are not UTF-8 keep their bytes.
Bytes encode_order(const WorkOrder& order);
WorkOrder decode_order(ByteView bytes);

/// Bakes the job and records it. Returns its entry in the batch's report, also if it failed.
Json run_order(const WorkOrder& order, Diagnostics& diagnostics);

}  // namespace clothbake
