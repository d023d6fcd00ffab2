// Decides which cloth an input that is one of our own outputs loses, so that it can be baked again.
#pragma once

#include "io/pipeline/load_job.h"

namespace clothbake {

/// Takes the earlier cloth off those meshes of the job's character that it makes cloth again. The
/// job must have only its spec and its character; `complete` does the rest of the loading on a
/// copy.
void remove_earlier_cloth(const std::function<Job(Job, Warnings&)>& complete,
                          const ReadOptions& options, Job& job, Warnings& warnings);

}  // namespace clothbake
