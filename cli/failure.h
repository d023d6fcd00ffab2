#pragma once

#include "core/base/error.h"

namespace clothbake {

/// The exception that is being handled, as the error to show. If it is a stop, the process ends.
Error current_failure();

}  // namespace clothbake
