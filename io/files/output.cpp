#include "io/files/output.h"

#include <cstdio>
#include <set>

#include "core/base/cancellation.h"
#include "core/base/error.h"
#include "io/platform/temporaries.h"

namespace clothbake {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kChunkSize = std::size_t{1} << 16U;
constexpr int kMostLinks = 40;
constexpr const char* kUnreadable = "its temporary file cannot be read back";

[[noreturn]] void refuse(const Path& path, const std::string& reason = system_reason()) {
  throw_if_cancelled();
  fail(Fault::kOutput, "cannot write {}: {}", path.string(), reason);
}

/// Resolves `path`, and refuses it unless an ordinary file can be put there.
Path writable_target(const Path& path) {
  Path target = final_path(path);
  std::error_code error;
  const fs::file_status status = fs::status(target, error);
  if (!fs::status_known(status)) refuse(path, error.message());
  if (!fs::is_directory(target.parent_path(), error)) {
    refuse(path,
           fmt::format("there is no folder {}; create it first", target.parent_path().string()));
  }
  if (fs::is_directory(status)) refuse(path, "it is a folder");
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    refuse(path, "it is not an ordinary file");
  }
  if (fs::exists(status) && !is_writable(target)) refuse(path);
  if (!is_writable(target.parent_path())) refuse(path);
  return target;
}

}  // namespace

Path final_path(const Path& path) {
  std::error_code error;
  Path target = fs::absolute(path, error);
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, error); ++links) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  const Path canonical = fs::weakly_canonical(target, error);
  return error ? target : canonical;
}

OutputFile::OutputFile(Path path) : path_(std::move(path)), target_(writable_target(path_)) {
  file_ = create_temporary(target_.parent_path(), temporary_);
  if (!file_.is_open()) refuse(path_);
  file_.take_permissions_of(target_);
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : path_(std::move(other.path_)),
      target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      file_(std::move(other.file_)),
      pending_(std::move(other.pending_)),
      size_(other.size_) {}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) remove_temporary(temporary_);
}

void OutputFile::write(ByteView bytes) {
  size_ += bytes.size();
  if (pending_.size() + bytes.size() < kChunkSize) {
    pending_ += bytes;
    return;
  }
  flush();
  if (!file_.write(bytes)) refuse(path_);
}

void OutputFile::overwrite(std::size_t offset, ByteView bytes) {
  flush();
  if (!file_.write_at(offset, bytes)) refuse(path_);
}

void OutputFile::write_from(OutputFile& other) {
  Bytes chunk;
  for (std::size_t done = 0; done < other.size_; done += chunk.size()) {
    chunk.resize(std::min(4 * kChunkSize, other.size_ - done));
    other.read(done, chunk.data(), chunk.size());
    write(chunk);
  }
}

void OutputFile::read(std::size_t offset, void* memory, std::size_t size) {
  throw_if_cancelled();
  flush();
  if (!file_.read_at(offset, {static_cast<char*>(memory), size})) refuse(path_, kUnreadable);
}

Mapping OutputFile::map() {
  flush();
  Mapping mapping = map_file(temporary_);
  if (mapping.bytes().size() != size_) refuse(path_, kUnreadable);
  return mapping;
}

void OutputFile::close() {
  flush();
  if (!file_.close()) refuse(path_);
}

void OutputFile::publish() {
  const auto lock = hold_temporaries();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) refuse(path_);
  remove_temporary(std::exchange(temporary_, {}));
}

void OutputFile::publish_together(std::span<OutputFile> files) {
  if (files.size() == 1) return files[0].publish();
  const auto lock = hold_temporaries();
  std::vector<OutputFile> earlier;
  std::size_t done = 0;
  try {
    for (std::size_t i = files.size(); i-- > 0;) {
      OutputFile aside(files[i].path_);
      if (std::rename(aside.target_.c_str(), aside.temporary_.c_str()) == 0) {
        earlier.push_back(std::move(aside));
      } else if (errno != ENOENT) {
        refuse(aside.path_);
      }
    }
    for (; done < files.size(); ++done) files[done].publish();
  } catch (...) {
    while (done > 0) std::remove(files[--done].target_.c_str());
    for (; !earlier.empty(); earlier.pop_back()) earlier.back().publish();
    throw;
  }
}

void OutputFile::flush() {
  if (!file_.write(std::exchange(pending_, {}))) refuse(path_);
}

std::vector<OutputFile> closed(OutputFile file) {
  std::vector<OutputFile> files;
  files.emplace_back(std::move(file)).close();
  return files;
}

OutputFile closed_file(const Path& path, ByteView content) {
  OutputFile file(path);
  file.write(content);
  file.close();
  return file;
}

void make_folder(const Path& folder) {
  std::error_code error;
  if (!folder.empty()) create_directories(folder, error);
  if (error) refuse(folder, error.message());
}

void check_outputs(std::span<const Path> outputs, std::span<const Path> inputs) {
  std::set<Path> sources;
  for (const Path& input : inputs) sources.insert(final_path(input));
  std::set<Path> targets;
  for (const Path& output : outputs) {
    if (sources.contains(final_path(output))) {
      fail(Fault::kUsage, "{} is an input and would be lost; choose another name for the output",
           output.string());
    }
    if (!targets.insert(writable_target(output)).second) {
      fail(Fault::kUsage, "two outputs would both be {}; give them different names",
           output.string());
    }
  }
}

bool is_standard_output(std::string_view name) {
  return name == "-" || name == "/dev/stdout" || name == "/dev/fd/1" || name == "/proc/self/fd/1";
}

void write_standard_output(ByteView bytes) {
  if (!write_to_standard_output(bytes)) refuse("standard output");
}

}  // namespace clothbake
