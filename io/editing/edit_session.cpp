#include "io/editing/edit_session.h"

#include "core/base/cancellation.h"
#include "core/base/names.h"
#include "core/base/processor.h"
#include "core/garment/vertex_parameters.h"
#include "core/scene/levels.h"
#include "io/editing/save_draft.h"
#include "io/editing/spec_edits.h"
#include "io/editing/state_packets.h"
#include "io/files/fingerprint.h"
#include "io/pipeline/bake_notes.h"
#include "io/pipeline/clip_settings.h"
#include "io/pipeline/load_garments.h"
#include "io/pipeline/output_guard.h"
#include "io/pipeline/run_bake.h"
#include "io/pipeline/write_outputs.h"
#include "io/spec/spec_template.h"
#include "io/viewer/playback_sink.h"

namespace clothbake {
namespace {

/// The bytes that a live bake's frames may take in the page.
constexpr std::size_t kMostLiveFrameBytes = 400'000'000;

/// Returns diagnostics that append their warnings and notes to `messages`.
Diagnostics collected_in(Json& messages) {
  messages = Json::array();
  return Diagnostics({.on_message = [&messages](Severity severity, const std::string& text) {
    if (severity == Severity::kDetail) return;
    messages.push_back(
        {{"kind", severity == Severity::kInfo ? "note" : "warning"}, {"text", text}});
  }});
}

std::string revision_of(std::span<const Path> files) {
  std::string hashes;
  for (const Path& file : files) hashes += fingerprint_of_file(file).hash;
  return hash_of(hashes);
}

/// Returns the names of the clips that the spec's `clip` names or matches.
std::vector<std::string> clips_named_in(const Job& job) {
  std::vector<std::string> names = clip_names(job.character.scene);
  std::erase_if(names, [&](const std::string& name) {
    return !matches_any(job.spec.settings.timing.clips, name);
  });
  return names;
}

}  // namespace

EditSession::EditSession(JobRequest request, Diagnostics& diagnostics)
    : request_(std::move(request)),
      path_(request_.spec ? Path(*request_.spec)
                          : Path(request_.input).replace_extension(".toml")) {
  request_.spec = path_.string();
  load(diagnostics);
  guard_outputs(std::array{path_.parent_path() / paint_name(path_)}, open_->job.character.files);
  diagnostics.flush();
}

void EditSession::load(Diagnostics& diagnostics) {
  std::unique_ptr<OpenDraft> earlier = std::exchange(open_, open_draft(request_, diagnostics));
  try {
    adopt(open_->draft);
    PacketWriter unsent;
    evaluation_json(open_->job, {}, "", unsent, diagnostics.warnings());
  } catch (...) {
    open_ = std::move(earlier);
    throw;
  }
  loaded_character_ = revision_of(open_->job.character.files);
  loaded_maps_ = revision_of(open_->job.spec.assets.named_files());
  threads_ = threads_for(std::numeric_limits<int>::max(), 1);
}

Bytes EditSession::answer(const std::string& name, ByteView request) {
  PacketWriter reply;
  if (name == "status") return reply.finish({{"revision", revision_on_disk(path_)}});
  const PacketReader packet(request);
  const auto stop = std::make_shared<std::atomic<bool>>(false);
  {
    const std::lock_guard lock(stopping_);
    if (stop_bake_) *stop_bake_ = true;
    stop_bake_ = name == "bake" ? stop : nullptr;
  }
  const std::lock_guard lock(working_);
  const StopScope scope(*stop);
  use_threads(threads_);
  if (name == "open") return reply.finish(open(packet, reply));
  if (name == "edit") return reply.finish(edit(packet, reply));
  if (name == "bake") return reply.finish(bake(packet, reply));
  if (name == "save") return reply.finish(save(packet));
  fail(Fault::kUsage, "there is no request named {}", in_quotes(name));
}

Json EditSession::open(const PacketReader& request, PacketWriter& reply) {
  Json messages;
  Diagnostics diagnostics = collected_in(messages);
  const Json& in_use = member(request.json(), "charactersInUse");
  const bool is_in_use = std::count(in_use.begin(), in_use.end(), loaded_character_) > 0;
  const bool has_changed = open_->revision != revision_on_disk(path_) ||
                           loaded_maps_ != revision_of(open_->job.spec.assets.named_files());
  if (loaded_character_ == revision_of(open_->job.character.files) ? has_changed : !is_in_use) {
    try {
      load(diagnostics);
    } catch (const Error& error) {
      diagnostics.warnings().add(
          "the files on disk cannot be opened, so these are the earlier ones: {}", error.what());
    }
  }
  adopt(open_->draft);
  Json json{{"character", character_json(open_->job, reply, diagnostics.warnings())},
            {"characterRevision", loaded_character_},
            {"title", Path(request_.input).filename().string()},
            {"spec", final_path(path_).string()},
            {"paintFile", paint_name(path_)},
            {"profiles", open_->profiles},
            {"preferredClips", clips_named_in(open_->job)},
            {"draft", draft_json(open_->draft, reply)},
            {"isSaved", open_->is_saved},
            {"revision", open_->revision}};
  diagnostics.flush();
  json["messages"] = messages;
  return json;
}

std::set<std::string> EditSession::kept_attributes() const {
  std::set<std::string> attributes = open_->spare_attributes;
  for (const PaintUse& use : paint_uses(open_->job.tree, paint_name(path_))) {
    attributes.insert(use.attribute);
  }
  return attributes;
}

PaintContent EditSession::adopt(const Draft& draft) {
  Job& job = open_->job;
  std::tie(job.tree, job.spec) = read_draft_spec(*open_, path_, draft.text);
  PaintContent content =
      paint_content(job.character.scene, job.spec.settings, draft.layers, kept_attributes());
  const Path file = path_.parent_path() / paint_name(path_);
  job.spec.assets.replace_model(file,
                                content.layers.empty() ? Scene() : paint_scene(file, content));
  return content;
}

std::string EditSession::set_up(const PacketReader& request, Warnings& warnings) const {
  const Json& cloth = request.json()["cloth"];
  const Scene& scene = open_->job.character.scene;
  const BakeSettings& settings = open_->job.spec.settings;
  const double units = settings.metres_per_unit;
  if (cloth.contains("region")) {
    const MeshValues region{read_mesh_node(cloth.at("node"), scene),
                            request.floats(cloth["region"])};
    if (region.values.size() != vertex_count(mesh_of(scene, region.node))) {
      fail(Fault::kUsage, "the selection does not fit the mesh");
    }
    if (const Index finest = levels_of(scene, region.node).front(); finest != region.node) {
      fail(Fault::kUsage, "this level of detail follows the finest; select on {}",
           in_quotes(scene.nodes[finest].name));
    }
    return spec_template(scene, region, cloth.at("map"), units, warnings);
  }
  GarmentChoice choice{.finds_more = !cloth.contains("node")};
  if (!choice.finds_more) choice.added = {read_mesh_node(cloth["node"], scene)};
  for (const ClothSettings& each : settings.cloths) {
    std::ranges::copy(nodes_of(scene, each), std::back_inserter(choice.left_out));
  }
  return spec_template(scene, choice, units, warnings);
}

Json EditSession::edit(const PacketReader& request, PacketWriter& reply) {
  Json messages;
  Diagnostics diagnostics = collected_in(messages);
  Draft draft = read_draft(request, open_->job.character.scene);
  if (request.json().contains("cloth")) {
    adopt(draft);
    draft.text = with_set_up(draft.text, set_up(request, diagnostics.warnings()));
  }
  for (const Json& change : member(request.json(), "changes")) {
    draft.text = with_change(draft.text, change);
  }
  adopt(draft);
  const std::vector<PaintUse> uses = paint_uses(open_->job.tree, paint_name(path_));
  Json json = evaluation_json(open_->job, uses, request.json().value("map", ""), reply,
                              diagnostics.warnings());
  if (uncarried_cloth({}, open_->job) != open_->unbound_cloth) {
    diagnostics.warnings().add(
        "no bone carries this cloth, so a bake may first bind it to the body; save and reload to "
        "see that");
  }
  diagnostics.flush();
  json.update({{"text", draft.text}, {"messages", messages}, {"attributes", kept_attributes()}});
  return json;
}

Json EditSession::bake(const PacketReader& request, PacketWriter& reply) {
  throw_if_cancelled();
  Json messages;
  Diagnostics diagnostics = collected_in(messages);
  Job& job = open_->job;
  adopt(read_draft(request, job.character.scene));
  BakeSettings& settings = job.spec.settings;
  settings.timing.clips.clear();
  if (!job.character.scene.clips.empty()) settings.timing.clips = {request.json().at("clip")};
  settings.draws_colliders = settings.is_measured = true;
  TakePlan plan(job, request_);
  if (!settings.cloths.empty()) note_settings(job, request_, plan.takes(), diagnostics.warnings());
  plan.set_up(diagnostics.warnings());
  const Baker& baker = plan.baker();
  PlaybackSink sink(baker.scene(), baker.nodes(), nodes_with_cloth(baker), kMostLiveFrameBytes);
  for (Json& check : check_bake(plan, job, sink, diagnostics)) {
    if (check["passed"] == true) continue;
    check.update({{"kind", "check"}, {"text", check["message"]}});
    messages.push_back(check);
  }
  return {{"clip", sink.take_json(PlaybackSink::Precision::kExact, reply)}, {"messages", messages}};
}

Json EditSession::save(const PacketReader& request) {
  if (const std::string revision = revision_on_disk(path_);
      request.json().at("revision") != revision) {
    return {{"isSaved", false}, {"revision", revision}};
  }
  Draft draft = read_draft(request, open_->job.character.scene);
  PaintContent content = adopt(draft);
  save_draft(path_, draft.text, content);
  open_->draft = {draft.text, std::move(content.layers)};
  open_->is_saved = true;
  open_->revision = revision_on_disk(path_);
  loaded_maps_.clear();  // The next opening starts from the files, as a bake does.
  // The spec now has the set-up and the flags, and must not get them again.
  request_.cloths.clear();
  std::erase_if(request_.flags, [](const Override& each) {
    return each.path != "bake.threads" && each.path != "bake.simd";
  });
  return {{"isSaved", true}, {"revision", open_->revision}};
}

}  // namespace clothbake
