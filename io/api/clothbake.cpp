#include "io/api/clothbake.h"

#include <limits>

#include "core/base/cancellation.h"
#include "core/base/processor.h"
#include "core/scene/bones.h"
#include "io/pipeline/run_bake.h"
#include "io/pipeline/run_diff.h"
#include "io/pipeline/run_mask.h"

namespace clothbake::api {
namespace {

/// Gives the calling thread back the number of OpenMP threads that its owner had chosen.
struct ThreadCountScope {
  ~ThreadCountScope() { use_threads(count); }
  int count = threads_for(std::numeric_limits<std::size_t>::max(), 1);
};

/// Runs `work` with diagnostics and a stop flag of its own, and translates what it throws.
template <class Work>
auto observed(const Observer& observer, const Work& work) {
  const std::atomic<bool> never{false};
  const StopScope stop(observer.stop != nullptr ? *observer.stop : never);
  const ThreadCountScope threads;
  Listener listener{.on_progress = observer.on_progress};
  if (observer.on_message) {
    listener.on_message = [&](clothbake::Severity severity, const std::string& message) {
      observer.on_message(static_cast<Severity>(severity), message);
    };
  }
  Diagnostics diagnostics(std::move(listener));
  try {
    return work(diagnostics);
  } catch (const Cancelled&) {
    throw Stopped();
  } catch (const std::exception&) {
    const clothbake::Error error = current_error();
    throw Error(static_cast<int>(error.fault()), error.what());
  }
}

JobRequest job_request(const Job& job) {
  if (!job.spec.empty() && !job.cloths.empty()) {
    fail(Fault::kUsage, "the job has both a spec and cloths; keep one");
  }
  return {.input = job.input,
          .spec = job.spec.empty() ? std::nullopt : std::optional(job.spec.string()),
          .cloths = job.cloths,
          .assignments = job.settings,
          .allowed_folders = {job.allowed_folders.begin(), job.allowed_folders.end()}};
}

/// Hands the baker's frames to a user's sink as plain arrays.
class SinkAdapter : public clothbake::FrameSink {
 public:
  SinkAdapter(const Scene& scene, const api::FrameSink& sink) : scene_(scene), sink_(sink) {}

  [[nodiscard]] Detail detail() const override { return Detail::kShading; }
  void begin_take(const Take& take) override { clip_ = take.name; }

  void write(const clothbake::Frame& frame) override {
    arrays_.resize(frame.meshes.size());
    std::vector<MeshFrame> meshes;
    for (const BakedMesh& mesh : frame.meshes) {
      auto& [positions, normals] = arrays_[meshes.size()];
      copy(mesh.shape.positions, positions);
      copy(mesh.shape.normals, normals);
      meshes.push_back(
          {scene_.nodes[mesh.node].name, positions, normals, mesh_of(scene_, mesh.node).triangles});
    }
    sink_({clip_, frame.time, meshes});
  }

 private:
  using Triples = std::vector<std::array<float, 3>>;

  static void copy(std::span<const Vec3> vectors, Triples& triples) {
    triples.resize(vectors.size());
    std::ranges::transform(vectors, triples.begin(), [](const Vec3& each) {
      return std::array{each.x, each.y, each.z};
    });
  }

  const Scene& scene_;
  const api::FrameSink& sink_;
  std::string clip_;
  std::vector<std::pair<Triples, Triples>> arrays_;  ///< Each mesh's positions and normals.
};

}  // namespace

Character load(const Job& job, const Observer& observer) {
  return observed(observer, [&](Diagnostics& diagnostics) {
    const clothbake::Job loaded = load_job(job_request(job), diagnostics);
    diagnostics.flush();
    const Scene& scene = loaded.character.scene;
    Character character;
    for (const Index node : scene.mesh_nodes) {
      character.meshes.push_back({scene.nodes[node].name, vertex_count(mesh_of(scene, node))});
    }
    const std::vector<bool> is_joint = joint_flags(scene);
    for (const Index node : scene.parents_first) {
      if (is_joint[node]) character.bones.push_back(scene.nodes[node].name);
    }
    for (const Clip& clip : scene.clips) character.clips.push_back({clip.name, clip.duration});
    return character;
  });
}

BakeResult bake(const Job& job, const Observer& observer, const FrameSink& sink) {
  return observed(observer, [&](Diagnostics& diagnostics) {
    JobRequest request = job_request(job);
    List outputs;
    for (const Path& path : job.outputs) {
      outputs.items.push_back({.place = "outputs", .value = path.string()});
    }
    if (!job.outputs.empty()) {
      request.flags.push_back({"bake.output", {.place = "outputs", .value = outputs}});
    }
    BakeOptions options;
    if (sink) {
      options.make_sink = [&](const Scene& scene) {
        return std::make_unique<SinkAdapter>(scene, sink);
      };
    }
    const clothbake::BakeResult result = run_bake(request, diagnostics, options);
    return BakeResult{result.outputs, diagnostics.shown_warnings(), result.failed_checks};
  });
}

std::vector<Mask> mask(const Job& job, const std::string& name, const Observer& observer) {
  return observed(observer, [&](Diagnostics& diagnostics) {
    const MaskRequest request{
        .job = job_request(job), .outputs = {job.outputs.begin(), job.outputs.end()}, .map = name};
    std::vector<Mask> masks;
    for (auto& [node, values] : run_mask(request, diagnostics)) {
      masks.push_back({node, std::move(values)});
    }
    return masks;
  });
}

Comparison compare(const Path& first, const Path& second, double tolerance,
                   const Observer& observer) {
  return observed(observer, [&](Diagnostics& diagnostics) {
    const DiffResult result =
        run_diff({{first, second}, fmt::format("{}", tolerance)}, diagnostics);
    return Comparison{result.largest_distance, result.faults};
  });
}

}  // namespace clothbake::api
