#include "io/pipeline/clip_settings.h"

#include "core/base/error.h"
#include "core/base/names.h"

namespace clothbake {
namespace {

/// Returns for each of the scene's clips the tables that name it. A name that fits no clip is an
/// error, unless the clips come from other files: one spec may serve many of those.
std::vector<std::vector<const ClipTable*>> tables_by_clip(const Job& job) {
  const std::vector<std::string> names = clip_names(job.character.scene);
  std::vector<std::vector<const ClipTable*>> tables(names.size());
  for (const ClipTable& table : job.spec.clip_tables) {
    std::vector<std::string> wanted = table.names;
    std::erase_if(wanted, [&](const std::string& each) {
      const auto fits = [&](const std::string& name) {
        return each == name || matches(each, name);
      };
      return !job.character.has_own_clips && std::ranges::none_of(names, fits);
    });
    for (const std::size_t clip :
         within(table.place, [&] { return find_all_names(wanted, names, "clip"); })) {
      tables[clip].push_back(&table);
    }
  }
  return tables;
}

Spec spec_with(const Job& job, std::span<const ClipTable* const> tables) {
  if (tables.empty()) return job.spec;
  std::vector<Override> overrides;
  for (const ClipTable* table : tables) {
    std::ranges::copy_if(
        table->overrides, std::back_inserter(overrides), [&](const Override& each) {
          return !job.spec.settings.cloths.empty() || !each.path.starts_with("cloth.");
        });
  }
  Spec spec = read_spec(overridden(job.tree, overrides), job.spec.assets);
  spec.settings.metres_per_unit = job.spec.settings.metres_per_unit;
  spec.settings.is_measured = job.spec.settings.is_measured;
  spec.settings.draws_colliders = job.spec.settings.draws_colliders;
  return spec;
}

/// Returns what the outputs rely on: each garment's mesh nodes, and their numbers of vertices.
std::vector<std::size_t> outline_of(const Baker& baker) {
  std::vector<std::size_t> numbers(baker.nodes().begin(), baker.nodes().end());
  for (const Garment& garment : baker.garments()) {
    for (const RenderBinding& each : garment.render_bindings) {
      numbers.insert(numbers.end(),
                     {garment.node, each.node, vertex_count(mesh_of(baker.scene(), each.node))});
    }
  }
  return numbers;
}

}  // namespace

TakePlan::TakePlan(const Job& job, const JobRequest& request) : job_(job) {
  const Scene& scene = job.character.scene;
  const Timing& timing = job.spec.settings.timing;
  const auto tables = tables_by_clip(job);
  const bool tables_choose =
      timing.clips.empty() && !std::ranges::all_of(tables, &std::vector<const ClipTable*>::empty);
  std::map<std::vector<const ClipTable*>, std::size_t> known;
  const auto add = [&](const Clip* clip, const std::vector<const ClipTable*>& own) {
    if (known.try_emplace(own, specs_.size()).second) {
      specs_.push_back(spec_with(job, own));
    }
    const Timing& own_timing = specs_[spec_of_.emplace_back(known[own])].settings.timing;
    takes_.push_back(within(request.input, [&] { return plan_take(clip, own_timing); }));
  };
  if (scene.clips.empty() && timing.clips.empty()) add(nullptr, {});
  const std::vector<std::size_t> chosen =
      tables_choose ? std::vector<std::size_t>()
                    : within(request.input, [&] { return chosen_clips(scene, timing); });
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (tables_choose ? !tables[i].empty() : std::ranges::binary_search(chosen, i)) {
      add(&scene.clips[i], tables[i]);
    }
  }
}

void TakePlan::set_up(Warnings& warnings) {
  for (const Spec& spec : specs_) {
    bakers_.emplace_back(job_.character.scene, spec.settings, warnings);
  }
  for (const Take& take : takes_) {
    if (outline_of(baker_of(take)) == outline_of(baker())) continue;
    fail(Fault::kUsage,
         "[[clip]] gives clips {} and {} different meshes or garments, which one bake cannot hold; "
         "choose and refine meshes in [[cloth]] alone, and switch cloth off with "
         "cloth.enabled=false",
         in_quotes(takes_.front().name), in_quotes(take.name));
  }
}

const Baker& TakePlan::baker_of(const Take& take) const {
  return bakers_[spec_of_[static_cast<std::size_t>(&take - takes_.data())]];
}

std::vector<GarmentVertices> TakePlan::garment_vertices() const {
  std::vector<GarmentVertices> garments(baker().garments().size());
  for (const Baker& each : bakers_) {
    for (std::size_t i = 0; i < garments.size(); ++i) {
      garments[i].name = each.garments()[i].settings.name;
      for (const RenderBinding& binding : each.garments()[i].render_bindings) {
        if (binding.free_vertices.empty() || std::ranges::count(each.nodes(), binding.node) == 0) {
          continue;
        }
        std::vector<Index>& own = garments[i].free[binding.node];
        own.insert(own.end(), binding.free_vertices.begin(), binding.free_vertices.end());
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
      }
    }
  }
  return garments;
}

}  // namespace clothbake
