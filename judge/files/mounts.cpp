#include "judge/files/mounts.hpp"

#include <fstream>

#include "judge/model/text.hpp"

namespace judge {
namespace {

std::string unescaped_mount_point(std::string text) {
  for (const auto& [code, letter] : {std::pair{"\\040", " "}, {"\\011", "\t"}, {"\\012", "\n"}, {"\\134", "\\"}})
    text = replace_all(std::move(text), code, letter);
  return text;
}

}  // namespace

std::string file_system_of(const Path& folder) {
  std::error_code unreadable;
  std::ifstream mounts{"/proc/self/mounts"};
  return file_system_in(mounts, fs::weakly_canonical(folder, unreadable));
}

std::string file_system_in(std::istream& mounts, const Path& folder) {
  std::string type;
  size_t longest = 0;
  for (std::string line; std::getline(mounts, line);) {
    const Strings fields = split(line, ' ');  // DEVICE MOUNT-POINT TYPE ...
    if (fields.size() < 3) continue;
    const std::string point = Path{unescaped_mount_point(fields[1])} / "";
    const bool holds_folder = (folder / "").native().starts_with(point);
    // The deepest mount point counts. Of two mounts on one point, as after an automount, the later is on top.
    if (!holds_folder || point.size() < longest) continue;
    longest = point.size();
    type = fields[2];
  }
  return type;
}

bool is_network_file_system(const std::string& type) {
  static const Strings kTypes = words_of(
      "nfs nfs4 cifs smb3 smbfs ncpfs afs coda ceph ceph-fuse glusterfs lustre gpfs beegfs pvfs2 gfs2 ocfs2 davfs "
      "9p drvfs virtiofs vboxsf vmhgfs vmhgfs-fuse prl_fs grpcfuse osxfs fakeowner "
      "sshfs rclone s3fs gcsfuse goofys blobfuse blobfuse2 juicefs mfs curlftpfs smbnetfs gvfsd-fuse");
  constexpr std::string_view kFuse = "fuse.";
  return contains(kTypes, type.starts_with(kFuse) ? type.substr(kFuse.size()) : type);
}

}  // namespace judge
