//! Who may use an output file after it has been replaced.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::geteuid;
use tempfile::TempDir;

use crate::support::{Outcome, Run, binary};

const ACL: &str = "system.posix_acl_access";
const NEEDS_ACLS: &str = "TMPDIR must be on a file system with access control lists";
const NOBODY: u32 = 65534;

/// In Linux's form: the owner and `NOBODY` may read and write, and the group may only read.
fn acl() -> Vec<u8> {
    let [owner, user, group, mask, other] = [0x01, 0x02, 0x04, 0x10, 0x20];
    let mut words = vec![2];
    for (tag, access) in [(owner, 6), (user, 6), (group, 4), (mask, 6), (other, 0)] {
        words.extend([
            access << 16 | tag,
            if tag == user { NOBODY } else { u32::MAX },
        ]);
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn old_file(mode: u32) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    fs::write(&out, "old").unwrap();
    set_mode(&out, mode);
    (folder, out)
}

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o7777
}

fn replace(command: Command, out: &Path) -> Outcome {
    Run::from(command)
        .args(["-", "-o"])
        .args([out])
        .stdin("1 g")
        .finish()
}

/// Replaces `out` as a user whom permissions bind, which root is not.
fn replace_without_privilege(out: &Path) -> Outcome {
    // That user may be unable to reach the target folder.
    let folder = tempfile::tempdir().unwrap();
    set_mode(&folder, 0o755);
    let mut copy = Command::new("cp");
    copy.arg(binary("oil-mass")).arg(folder.path());
    assert!(copy.status().unwrap().success());
    let mut command = Command::new(folder.path().join("oil-mass"));
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    replace(command, out)
}

#[test]
fn an_access_control_list_is_kept() {
    let (_folder, out) = old_file(0o640);
    xattr::set(&out, ACL, &acl()).expect(NEEDS_ACLS);
    replace(Command::new(binary("oil-mass")), &out).answer();
    assert_eq!(fs::read(&out).unwrap(), b"1 g\n");
    assert_eq!(xattr::get(&out, ACL).unwrap(), Some(acl()));
}

#[test]
fn a_folders_default_list_is_not_added() {
    let (folder, out) = old_file(0o660);
    xattr::set(&folder, "system.posix_acl_default", &acl()).expect(NEEDS_ACLS);
    replace(Command::new(binary("oil-mass")), &out).answer();
    assert_eq!((xattr::get(&out, ACL).unwrap(), mode(&out)), (None, 0o660));
}

#[test]
fn a_group_that_cannot_be_kept_passes_on_no_access() {
    let (folder, out) = old_file(0o664);
    set_mode(&folder, 0o777);
    // Only root can make a file whose owner is not in its group.
    let is_outside_group = chown(&out, Some(NOBODY), Some(0)).is_ok();
    replace_without_privilege(&out).answer();
    assert_eq!(mode(&out), if is_outside_group { 0o644 } else { 0o664 });
}

#[test]
fn a_read_only_folder_is_named() {
    let (folder, out) = old_file(0o666);
    set_mode(&folder, 0o555);
    let error = replace_without_privilege(&out).error(1);
    set_mode(&folder, 0o700);
    let cause = format!("the folder {} is read-only", folder.path().display());
    assert!(error.contains(&cause), "{error}");
    assert_eq!(fs::read(&out).unwrap(), b"old");
}

#[test]
fn another_hard_link_keeps_the_old_contents() {
    let (folder, out) = old_file(0o644);
    let link = folder.path().join("link");
    fs::hard_link(&out, &link).unwrap();
    replace(Command::new(binary("oil-mass")), &out).answer();
    let contents = [out, link].map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(contents, ["1 g\n", "old"]);
}
