// The public interface of the clothbake library: load a character, bake it, compute a weight map,
// and compare two bakes. Each function does what the command of that name does, and writes the same
// bytes. Link to the CMake target clothbake::io.
//
// Calls share no state, so several may run at once on different threads. Each throws `Error` if it
// fails and `Stopped` if it is asked to stop, and then leaves the output paths as they were.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace clothbake::api {

/// A character and the settings to apply to it.
struct Job {
  std::filesystem::path input;      ///< A glTF or an FBX.
  std::filesystem::path spec;       ///< A spec in TOML, or empty for none.
  std::vector<std::string> cloths;  ///< Garments to set up instead of a spec, as with `--cloth`.
  /// Keys of the spec to override, as with `--set`: for instance "bake.clip=Walk".
  std::vector<std::string> settings;
  /// The files to write, as with `-o`. For a bake, an empty list stands for the spec's outputs.
  std::vector<std::filesystem::path> outputs;
  /// Further folders that the character may point into, as with `--allow-path`.
  std::vector<std::filesystem::path> allowed_folders;
};

enum class Severity { kDetail, kInfo, kWarning, kError };

/// Follows one call. Every member is optional, and the functions run on the calling thread.
struct Observer {
  std::function<void(Severity, const std::string&)> on_message;
  std::function<void(double share)> on_progress;  ///< From 0 to 1, during a bake.
  const std::atomic<bool>* stop = nullptr;        ///< Set it from any thread to stop the call.
};

/// A failure. Its message names the cause and the remedy.
class Error : public std::runtime_error {
 public:
  Error(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

  /// Returns the exit status that the program would give: 1 for a failed verification or a warning
  /// under `strict`, 2 for wrong settings, 3 for a bad input and 4 for an unwritable output.
  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

/// Thrown when a call has noticed `Observer::stop`.
struct Stopped : std::runtime_error {
  Stopped() : std::runtime_error("stopped; nothing unfinished was written") {}
};

struct MeshInfo {
  std::string name;
  std::size_t vertex_count = 0;
};

struct ClipInfo {
  std::string name;
  double duration = 0.0;  ///< Seconds.
};

struct Character {
  std::vector<MeshInfo> meshes;
  std::vector<std::string> bones;
  std::vector<ClipInfo> clips;
};

/// Reads and checks the job's character and spec, and returns what the character holds.
Character load(const Job& job, const Observer& observer = {});

/// One mesh in one frame, in world space and in the file's units. Its vertices are those that are
/// drawn, so an FBX's control point may stand in it several times.
struct MeshFrame {
  std::string_view name;
  std::span<const std::array<float, 3>> positions;
  std::span<const std::array<float, 3>> normals;  ///< Empty if the mesh has none.
  std::span<const std::array<std::uint32_t, 3>> triangles;
};

/// One baked frame. What it refers to lasts only for the call of the sink.
struct Frame {
  std::string_view clip;
  double time = 0.0;  ///< Seconds into the clip.
  std::span<const MeshFrame> meshes;
};

/// Takes each frame as it is baked, in order and on the calling thread. An exception from it ends
/// the bake with an `Error`.
using FrameSink = std::function<void(const Frame&)>;

struct BakeResult {
  std::vector<std::filesystem::path> files;  ///< The caches and pictures that were written.
  std::vector<std::string> warnings;
  /// A message for each limit of the spec's `[check]` that was passed. The files are written even
  /// so.
  std::vector<std::string> failed_checks;
};

/// Bakes the job into its outputs and into `sink`. With a sink, the job needs no output.
BakeResult bake(const Job& job, const Observer& observer = {}, const FrameSink& sink = {});

/// A weight map on one mesh, with a value for each vertex in the order of a point cache.
struct Mask {
  std::string mesh;
  std::vector<float> values;
};

/// Computes the map or coefficient of the job's spec that is called `name`, and writes it to the
/// job's outputs if it has any. A setting such as "maps.arms.bones=upperarm_*" defines a map too.
std::vector<Mask> mask(const Job& job, const std::string& name, const Observer& observer = {});

struct Comparison {
  double largest_distance = 0.0;  ///< Between two positions of one vertex, in the files' units.
  /// A message for each way in which the bakes differ by more than the tolerance.
  std::vector<std::string> differences;
};

/// Compares two bakes, each a glTF, a PC2 or an MDD. `tolerance` is in the files' units.
Comparison compare(const std::filesystem::path& first, const std::filesystem::path& second,
                   double tolerance = 0.0, const Observer& observer = {});

}  // namespace clothbake::api
