// Runs bakes side by side in one process through the public header, and checks that each has its
// own bytes, warnings, progress and stop. CI also runs it under the thread sanitizer, which cannot
// see OpenMP's own locks; so each bake keeps to one thread.
#include <clothbake/clothbake.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <future>
#include <latch>
#include <sstream>

namespace {

namespace api = clothbake::api;
namespace fs = std::filesystem;

void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

std::string bytes_in(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// A job with clips from another file, two outputs and a check.
api::Job make_job(const fs::path& data, const std::string& name, const std::string& setting) {
  return {.input = data / "dancer.glb",
          .spec = data / "dancer.toml",
          .settings = {"bake.anim='" + (data / "dancer.glb").string() + "'", "bake.threads=1",
                       "bake.end=0.1", "bake.preroll=0.05", "cloth.quality=draft",
                       "check.max_mean_stretch=0.5", "bake.report=" + name + ".json", setting},
          .outputs = {name + ".glb", name + ".pc2"}};
}

struct Run {
  api::BakeResult result;
  std::string bytes;
  double progress = 0.0;
  bool is_stopped = false;
};

/// Waits at `both` in the bake's first frame, so that two bakes are sure to overlap.
Run run_job(const api::Job& job, std::latch* both = nullptr, bool stops = false) {
  Run run;
  std::atomic<bool> stop{false};
  const auto on_frame = [&](const api::Frame& frame) {
    if (both != nullptr && frame.time == 0) both->arrive_and_wait();
    stop = stops;
  };
  try {
    run.result = api::bake(
        job, {.on_progress = [&](double share) { run.progress = share; }, .stop = &stop}, on_frame);
  } catch (const api::Stopped&) {
    run.is_stopped = true;
  }
  for (const fs::path& path : job.outputs) {
    run.bytes += bytes_in(path);
    fs::remove(path);
  }
  return run;
}

std::pair<Run, Run> run_together(const api::Job& first, const api::Job& second, bool first_stops) {
  std::latch both(2);
  auto other = std::async(std::launch::async, run_job, first, &both, first_stops);
  Run own = run_job(second, &both);
  return {other.get(), std::move(own)};
}

void test_bakes(const fs::path& data) {
  const api::Job warns = make_job(data, "warns", "cloth.collision_sphere_radius=0.001");
  const api::Job fails = make_job(data, "fails", "check.max_bytes=1");

  const auto [a, b] = run_together(warns, fails, false);
  require(!a.result.warnings.empty() && b.result.warnings.empty(), "each has its own warnings");
  require(a.result.failed_checks.empty() && b.result.failed_checks.size() == 2,
          "each has its own checks");
  require(a.progress == 1 && b.progress == 1, "each has its own progress");
  require(!a.bytes.empty() && a.bytes == run_job(warns).bytes, "the bytes are as when alone");

  const auto [stopped, whole] = run_together(warns, fails, true);
  require(stopped.is_stopped && stopped.bytes.empty(), "a stopped bake writes nothing");
  require(!whole.is_stopped && whole.bytes == b.bytes, "a stop leaves the other bake alone");
}

void test_other_calls(const fs::path& data) {
  api::Job job{
      .input = data / "dancer.glb",
      .settings = {"bake.threads=1", "bake.clip=Walk", "bake.end=0.1", "maps.all.bones=*"}};
  const api::Character character = api::load(job);
  require(std::ranges::count(character.clips, "Walk", &api::ClipInfo::name) == 1 &&
              std::ranges::count(character.bones, "thigh_l") == 1,
          "load lists clips and bones");

  const api::Mask mask = api::mask(job, "all").front();
  require(mask.values.size() == character.meshes.front().vertex_count &&
              std::ranges::min(mask.values) > 0.999F,
          "the weights of all bones sum to 1");

  job.outputs = {"walk.pc2"};
  api::bake(job);
  job.outputs = {"twirl.pc2"};
  job.settings.emplace_back("bake.clip=Twirl");
  api::bake(job);
  require(api::compare("walk.pc2", "walk.pc2").differences.empty(), "a bake equals itself");
  const api::Comparison apart = api::compare("walk.pc2", "twirl.pc2", 1e-3);
  require(apart.differences.size() == 1 && apart.largest_distance > 1e-3, "two clips differ");

  try {
    api::load({.input = "missing.glb"});
    require(false, "a missing input is refused");
  } catch (const api::Error& error) {
    require(error.status() == 3, "a missing input has the status of a bad input");
  }
}

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 2, "usage: concurrent_bakes DATA_FOLDER");
  const fs::path data = fs::absolute(argv[1]);
  fs::create_directories("concurrent_bakes");
  fs::current_path("concurrent_bakes");
  test_bakes(data);
  test_other_calls(data);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "not so: %s\n", error.what());
  return 1;
}
