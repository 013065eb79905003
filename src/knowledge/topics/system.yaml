# What the kernel refuses: permissions, full or broken disks, and limits.
apiVersion: kubewake/v1
kind: Knowledge
causes:
  - id: path-permission-denied
    match:
      - "cannot create directory '<path>': Permission denied"
      - "EACCES: permission denied, <_> '<_>' -> '<path>'"
      - "EACCES: permission denied, <_> '<path>'"
      - "[Errno 13] Permission denied: '<path>'"
      - "AccessDeniedException: <path>$"
      - "FileNotFoundException: <path> (Permission denied)"
      - "Access to the path '<path>' is denied"
      - "Permission denied @ <_> - <path>"
      - '"<path>" failed (13: Permission denied)'
      - "file_put_contents(<path>): Failed to open stream: Permission denied"
      - "'<path>': Permission denied"
      - "open <path>: permission denied"
      - "mkdir <path>: permission denied"
      - "stat <path>: permission denied"
      - "create <path>: Permission denied"
      - "'<path>' is not writable"
      - "Failed to open stream: Permission denied"
      - "AccessDeniedException: /<_>"
      - "IOException: Permission denied"
      - "Permission denied (os error 13)"
      - "kind: PermissionDenied"
      - "13 - Permission denied"
      - "Attempted to create a lock file on a read-only directory"
    unless:
      - 'exec: "<_>": permission denied'
      - "AccessDeniedException: User:"
    rank: general
    title: the container's user has no permission for a file or directory[, {path}]
    means: The process runs as a user that does not own the path. A new volume belongs to root, and an image's own directories belong to the user it was built for.
    next: "For a volume, set securityContext.fsGroup (NFS and hostPath ignore it: change the owner there). For a path in the image, match runAsUser to its owner or mount an emptyDir on it."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h; libuv/libuv include/uv.h; coreutils/coreutils src/mkdir.c
    hits:
      - "mkdir: cannot create directory '/srv/data/main': Permission denied"
      - "Error: EACCES: permission denied, copyfile '/app/defaults.js' -> '/data/settings.js'"
      - "Error: EACCES: permission denied, mkdir '/app/.cache'"
      - "PermissionError: [Errno 13] Permission denied: '/data/app.log'"
      - "java.nio.file.AccessDeniedException: /usr/share/search/data/nodes"
      - "java.io.FileNotFoundException: /logs/app.log (Permission denied)"
      - "System.UnauthorizedAccessException: Access to the path '/app/keys' is denied."
      - "Errno::EACCES: Permission denied @ dir_s_mkdir - /app/tmp"
      - 'nginx: [emerg] mkdir() "/var/cache/nginx/client_temp" failed (13: Permission denied)'
      - "file_put_contents(/var/www/storage/app.log): Failed to open stream: Permission denied"
      - "touch: cannot touch '/var/ci_home/copy.log': Permission denied"
      - "open /data/queries.active: permission denied"
      - "mkdir /data/wal: permission denied"
      - "stat /data/wal: permission denied"
      - "/start.sh: 4: cannot create /etc/app/env.js: Permission denied"
      - "GF_PATHS_DATA='/var/lib/dashboards' is not writable."
      - "Failed to open stream: Permission denied"
      - "java.nio.file.AccessDeniedException: /data/nodes while starting"
      - "java.io.IOException: Permission denied"
      - "Error: Permission denied (os error 13)"
      - 'Os { code: 13, kind: PermissionDenied, message: "Permission denied" }'
      - "mysqld: Can't create/write to file '/var/lib/mysql/is_writable' (Errcode: 13 - Permission denied)"
      - "Attempted to create a lock file on a read-only directory: /data/db"
    near_misses:
      - "rpc error: code = PermissionDenied desc = caller may not read orders"
      - "git@git.example.org: Permission denied (publickey)."

  - id: permission-denied
    match:
      - "<_>: Permission denied"
      - "[Errno 13] Permission denied"
    unless:
      - "Permission denied (publickey"
      - "permission denied for"
      - "permission denied to"
      - "Code: 403"
      - "code = PermissionDenied"
    rank: vague
    title: the container's user is denied access to something that it needs
    means: The kernel refused a file, socket or device to this user. Ownership is the usual reason; SELinux and AppArmor give the same error.
    next: Compare runAsUser and fsGroup with the owner and mode of what is named in the error. If they agree, look for a denial in the node's audit log.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    alone: never
    origin: bminor/glibc sysdeps/gnu/errlist.h
    hits:
      - "/start.sh: line 9: /etc/app/settings: Permission denied"
      - "[Errno 13] Permission denied"
    near_misses:
      - "ERROR: permission denied for table orders"

  - id: chown-not-permitted
    match:
      - "changing ownership of '<path>': Operation not permitted"
      - "changing permissions of '<path>': Operation not permitted"
      - 'could not change permissions of directory "<path>": Operation not permitted'
      - "chown: <path>: Operation not permitted"
      - "chmod: <path>: Operation not permitted"
      - "chown <path>: operation not permitted"
      - "chmod <path>: operation not permitted"
      - 'chown("<path>", <_#>) failed (1: Operation not permitted)'
      - "EPERM: operation not permitted, ch<_> '<path>'"
    rank: general
    title: it may not change the owner or mode of a path[, {path}]
    means: The start-up script wants to take over its directory, but it is not root, has lost CAP_CHOWN, or the volume forbids it, as NFS with root_squash and SMB shares do.
    next: Run as the user that owns the volume, with runAsUser and fsGroup, so that no chown is needed. On NFS or SMB, set the owner on the server or in the mount options.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    origin: coreutils/coreutils src/chown-core.c; coreutils/coreutils src/chmod.c; libuv/libuv include/uv.h
    hits:
      - "chown: changing ownership of '/var/lib/db/data': Operation not permitted"
      - "chmod: changing permissions of '/var/lib/db/data': Operation not permitted"
      - 'initdb: error: could not change permissions of directory "/var/lib/db/data": Operation not permitted'
      - "chown: /data: Operation not permitted"
      - "chmod: /data: Operation not permitted"
      - "chown /data/store: operation not permitted"
      - "chmod /data/store: operation not permitted"
      - 'nginx: [emerg] chown("/var/cache/nginx/client_temp", 101) failed (1: Operation not permitted)'
      - "Error: EPERM: operation not permitted, chmod '/data/config'"
    near_misses:
      - "changed ownership of '/data' from root to app"

  - id: cannot-switch-user
    match:
      - 'failed switching to "<_>": operation not permitted'
      - "setgroups<_*>: Operation not permitted"
      - "setresuid failed: Operation not permitted"
      - "setgid(<_#>) failed (1: Operation not permitted)"
      - "cannot set groups: Operation not permitted"
      - '"no new privileges" flag is set'
    rank: general
    title: its entrypoint may not switch to another user
    means: The image expects to start as root and then drop to its own user, but the pod starts it as non-root or without SETUID and SETGID.
    next: Set runAsUser to the image's own user so that it has no need to switch, or use the image's unprivileged variant.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    alone: always
    origin: tianon/gosu main.go; ncopa/su-exec su-exec.c; util-linux/util-linux sys-utils/setpriv.c
    hits:
      - 'error: failed switching to "store": operation not permitted'
      - "su-exec: setgroups(999): Operation not permitted"
      - "setpriv: setresuid failed: Operation not permitted"
      - "setgid(101) failed (1: Operation not permitted)"
      - "su: cannot set groups: Operation not permitted"
      - 'sudo: The "no new privileges" flag is set, which prevents sudo from running as root.'
    near_misses:
      - "Switching to user store"

  - id: user-id-unknown
    match:
      - "getpwuid(): uid not found: <uid#>"
      - "user: unknown userid <uid#>"
      - "could not look up effective user ID <uid#>"
      - "No user exists for uid <uid#>"
      - "uv_os_get_passwd returned ENOENT"
      - "NullPointerException: invalid null input: name"
    rank: general
    title: it runs under a user ID[ {uid}] that the image does not know
    means: runAsUser, or the random UID that OpenShift assigns, has no entry in the image's /etc/passwd, and the program looks itself up there.
    next: Set runAsUser to a user that the image has, or set USER and HOME in the environment. For OpenShift, use an image built for arbitrary UIDs.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    origin: python/cpython Modules/pwdmodule.c; golang/go src/os/user/user.go; postgres/postgres src/common/username.c
    hits:
      - "KeyError: 'getpwuid(): uid not found: 1000680000'"
      - "user: unknown userid 1000680000"
      - "initdb: could not look up effective user ID 1000680000: user does not exist"
      - "No user exists for uid 1000680000"
      - "SystemError [ERR_SYSTEM_ERROR]: A system error occurred: uv_os_get_passwd returned ENOENT (no such file or directory)"
      - "javax.security.auth.login.LoginException: java.lang.NullPointerException: invalid null input: name"
    near_misses:
      - "Running as uid 1000680000"

  - id: operation-not-permitted
    match:
      - "Operation not permitted"
      - "Permission denied (you must be root)"
    rank: vague
    title: the kernel denies it a privileged operation
    means: The call needs a capability that the container lacks, or seccomp, AppArmor or SELinux forbids it.
    next: Add the one capability that the call needs under securityContext.capabilities (such as NET_ADMIN for iptables, IPC_LOCK for mlock), or turn that feature off in the program.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    alone: never
    origin: bminor/glibc sysdeps/gnu/errlist.h
    hits:
      - "RTNETLINK answers: Operation not permitted"
      - "iptables v1.8.9 (nf_tables): Could not fetch rule set generation id: Permission denied (you must be root)"
    near_misses:
      - "operation permitted by policy"

  - id: read-only-file-system
    match:
      - "[Errno 30] Read-only file system: '<path>'"
      - "EROFS: read-only file system, <_> '<path>'"
      - "FileNotFoundException: <path> (Read-only file system)"
      - '"<path>" failed (30: Read-only file system)'
      - "Read-only file system : '<path>'"
      - "Read-only file system @ <_> - <path>"
      - "'<path>': Read-only file system"
      - "open <path>: read-only file system"
      - "mkdir <path>: read-only file system"
      - "FileSystemException: <path>: Read-only file system"
      - "<_>: Read-only file system"
      - "Read-only file system (os error 30)"
      - "[Errno 30] Read-only file system"
    unless:
      - "(read-only file system?)"
      - "error initializing dynamic plugin prober"
    rank: general
    title: it writes to a read-only file system[ at {path}]
    means: The path is on a ConfigMap or Secret mount, or the container has readOnlyRootFilesystem. A data volume that was writable before has been remounted after disk errors.
    next: Mount an emptyDir where it writes, and copy files from a ConfigMap there first if they must change. For a data volume, look for I/O errors in the node's kernel log.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h; libuv/libuv include/uv.h
    hits:
      - "OSError: [Errno 30] Read-only file system: '/app/cache'"
      - "Error: EROFS: read-only file system, open '/app/.env'"
      - "java.io.FileNotFoundException: /app/app.log (Read-only file system)"
      - 'nginx: [emerg] mkdir() "/var/cache/nginx/client_temp" failed (30: Read-only file system)'
      - "System.IO.IOException: Read-only file system : '/tmp/keys'"
      - "Errno::EROFS: Read-only file system @ rb_sysopen - /app/log/app.log"
      - "chown: changing ownership of '/etc/app/app.conf': Read-only file system"
      - "open /etc/app/state: read-only file system"
      - "mkdir /tmp/work: read-only file system"
      - "java.nio.file.FileSystemException: /tmp/work: Read-only file system"
      - "/start.sh: line 4: /etc/app/env.js: Read-only file system"
      - "Read-only file system (os error 30)"
      - "OSError: [Errno 30] Read-only file system"
    near_misses:
      - "Error initializing dynamic plugin prober: error (re-)creating driver directory: mkdir /usr/libexec/kubernetes: read-only file system"
      - "10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)"

  - id: mounted-file-busy
    match:
      - "cannot rename <path>: Device or resource busy"
      - "cannot move '<_>' to '<path>': Device or resource busy"
      - "EBUSY: resource busy or locked, rename"
      - "rename <_> <path>: device or resource busy"
    rank: general
    title: it tries to replace a file that is a mount point[, {path}]
    means: A file mounted with subPath cannot be renamed or removed, which is how sed -i and many programs save.
    next: Mount the ConfigMap elsewhere, and copy the file into an emptyDir in an init container.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    origin: bminor/glibc sysdeps/gnu/errlist.h; libuv/libuv include/uv.h
    hits:
      - "sed: cannot rename /etc/app/sedk2P9x: Device or resource busy"
      - "mv: cannot move '/tmp/app.conf' to '/etc/app/app.conf': Device or resource busy"
      - "Error: EBUSY: resource busy or locked, rename '/app/config.tmp' -> '/app/config.json'"
      - "rename /etc/app/app.tmp /etc/app/app.yaml: device or resource busy"
    near_misses:
      - "umount /mnt/data: device or resource busy"

  - id: disk-full
    match:
      - "write <path>: no space left on device"
      - "open <path>: no space left on device"
      - "mkdir <path>: no space left on device"
      - '"<path>": No space left on device'
      - "[Errno 28] No space left on device: '<path>'"
      - "No space left on device"
      - "Disk quota exceeded"
      - "database or disk is full"
      - "Disk is full writing '<path>'"
    unless:
      - "inotify<_*>no space left"
      - "inotify_add_watch"
      - "shared memory segment"
      - "/dev/shm<_*>"
      - "/sys/fs/cgroup<_*>"
      - "no space left on device, watch"
      - "session key"
      - "Failed to watch"
      - "watcher<_*>no space left"
    rank: general
    title: the disk is full[ at {path}]
    means: The file system has no free blocks or no free inodes. It is the pod's volume if the path is on one, and otherwise the node's disk.
    next: Check the path with df -h and df -i. Enlarge the claim (spec.resources.requests.storage) or remove old data, and set a retention limit so that it does not fill again.
    command: [kubectl, get, pvc, -n, "{namespace}"]
    alone: always
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h; libuv/libuv include/uv.h
    hits:
      - "write /data/wal/00000412: no space left on device"
      - "open /data/lock: no space left on device"
      - "mkdir /data/tmp: no space left on device"
      - 'PANIC: could not write to file "pg_wal/xlogtemp.31": No space left on device'
      - "OSError: [Errno 28] No space left on device: '/tmp/model.bin'"
      - "java.io.IOException: No space left on device"
      - "OSError: [Errno 122] Disk quota exceeded"
      - "sqlite3.OperationalError: database or disk is full"
      - "Disk is full writing './binlog.000412' (OS errno 28)"
    near_misses:
      - "inotify_add_watch /sys/fs/cgroup/memory/kubepods: no space left on device"

  - id: shared-memory-too-small
    match:
      - "could not resize shared memory segment <_*>: No space left on device"
      - "insufficient shared memory (shm)"
      - "workers are out of shared memory"
      - "Error while creating shared memory segment /dev/shm<_>"
      - "/dev/shm<_*>: no space left on device"
    title: "/dev/shm is too small"
    means: A container gets 64 MiB of shared memory by default, whatever its memory limit. PostgreSQL, PyTorch and browsers need more.
    next: Mount an emptyDir with medium Memory at /dev/shm, and allow for its size in the memory limit.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    alone: always
    origin: postgres/postgres src/backend/storage/ipc/dsm_impl.c; pytorch/pytorch torch/csrc/DataLoader.cpp
    hits:
      - 'ERROR: could not resize shared memory segment "/PostgreSQL.1804289383" to 50438144 bytes: No space left on device'
      - "ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm)."
      - "It is possible that dataloader's workers are out of shared memory."
      - "Error while creating shared memory segment /dev/shm/nccl-Kx1aZb (size 9637888)"
      - "write /dev/shm/buffer: no space left on device"
    near_misses:
      - "ERROR: out of shared memory"

  - id: too-many-open-files
    match:
      - "too many open files"
      - "No file descriptors available"
    unless:
      - "inotify"
      - "inotify_init"
      - "inotify_init1"
      - "fsnotify"
      - "watcher<_*>too many open files"
      - "too many open files, watch"
    rank: general
    title: it has run out of file descriptors
    means: The process has reached its limit on open files and sockets. A count that only grows means that it leaks connections or files.
    next: Count the entries in /proc/1/fd over time and see what they are. If the need is real, raise LimitNOFILE for the node's container runtime.
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h; libuv/libuv include/uv.h
    hits:
      - "http: Accept error: accept tcp [::]:8080: accept4: too many open files; retrying in 1s"
      - "accept() failed (24: No file descriptors available)"
      - "java.net.SocketException: Too many open files"
      - "Error: EMFILE: too many open files, open '/app/data.json'"
    near_misses:
      - "failed to create fsnotify watcher: too many open files"

  - id: inotify-limit
    match:
      - "watcher<_*>: too many open files"
      - "inotify<_*>: too many open files"
      - "inotify_add_watch <_*>: no space left on device"
      - "Failed to watch <_*>: no space left on device"
      - "System limit for number of file watchers reached"
      - "EMFILE: too many open files, watch"
      - "on the number of inotify <_> has been reached"
      - "inotify watch limit reached"
      - "inotify instance limit reached"
      - "User limit of inotify"
    title: the node has run out of inotify instances or watches
    means: File watches are counted for each user across the whole node, so other pods use up the same allowance. The error speaks of open files or space, but neither is short.
    next: Raise the sysctls fs.inotify.max_user_instances and fs.inotify.max_user_watches on the node[ {node}].
    command: [sysctl, fs.inotify]
    origin: fsnotify/fsnotify backend_inotify.go; libuv/libuv include/uv.h; dotnet/runtime src/libraries/System.IO.FileSystem.Watcher/src/Resources/Strings.resx
    hits:
      - "failed to create fsnotify watcher: too many open files"
      - "inotify_init: too many open files"
      - "inotify_add_watch /sys/fs/cgroup/memory/kubepods: no space left on device"
      - 'Failed to watch directory "/var/log/app": no space left on device'
      - "Error: ENOSPC: System limit for number of file watchers reached, watch '/app/src'"
      - "Error: EMFILE: too many open files, watch '/app/src'"
      - "System.IO.IOException: The configured user limit (128) on the number of inotify instances has been reached"
      - "OSError: [Errno 28] inotify watch limit reached"
      - "OSError: [Errno 24] inotify instance limit reached"
      - "java.io.IOException: User limit of inotify watches reached"
    near_misses:
      - "Using inotify to watch /etc/app"

  - id: max-map-count-too-low
    match:
      - "vm.max_map_count [<value#>] is too low, increase to at least [<needed#>]"
    title: the node's vm.max_map_count is too low[ ({value}, needs {needed})]
    means: Elasticsearch and OpenSearch map many files into memory and refuse to start below this kernel setting. It belongs to the node, so a pod's securityContext cannot set it.
    next: Set vm.max_map_count on the nodes, or from a privileged init container. Failing that, set node.store.allow_mmap to false.
    command: [sysctl, vm.max_map_count]
    alone: always
    origin: elastic/elasticsearch server/src/main/java/org/elasticsearch/bootstrap/BootstrapChecks.java
    hits:
      - "[1]: max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]"
    near_misses:
      - "vm.max_map_count = 262144"

  - id: process-limit-reached
    match:
      - "OutOfMemoryError: unable to create <_*>native thread"
      - "OutOfMemoryError: unable to create native thread"
      - "failed to create new OS thread"
      - "pthread_create failed: Resource temporarily unavailable"
      - "pthread_create failed (EAGAIN)"
      - "can't start new thread"
      - "fork: <_*>Resource temporarily unavailable"
      - "fork: Resource temporarily unavailable"
      - "fork/exec <_>: resource temporarily unavailable"
      - "fork rejected by pids controller"
    rank: general
    title: it cannot start another thread or process
    means: The pod has reached its PID limit or the user's process limit, or no memory is left for another stack. Leaked threads and unreaped children are the usual reasons.
    next: Compare pids.current with pids.max in the container's cgroup. Bound the thread pool or reap children with an init process, and raise the kubelet's podPidsLimit if the need is real.
    origin: golang/go src/runtime/os_linux.go; python/cpython Modules/_threadmodule.c; openjdk/jdk src/hotspot/share/runtime/os.hpp
    hits:
      - "java.lang.OutOfMemoryError: unable to create new native thread"
      - "java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits reached"
      - "runtime: failed to create new OS thread (have 12 already; errno=11)"
      - "runtime/cgo: pthread_create failed: Resource temporarily unavailable"
      - "Failed to start thread - pthread_create failed (EAGAIN) for attributes: stacksize: 1024k"
      - "RuntimeError: can't start new thread"
      - "bash: fork: retry: Resource temporarily unavailable"
      - "sh: can't fork: Resource temporarily unavailable"
      - "fork/exec /usr/bin/git: resource temporarily unavailable"
      - "cgroup: fork rejected by pids controller in /kubepods/burstable"
    near_misses:
      - "read: resource temporarily unavailable"

  - id: stale-nfs-handle
    match:
      - "'<path>': Stale file handle"
      - "Stale file handle"
      - "stale NFS file handle"
    rank: general
    title: its NFS mount has gone stale[ at {path}]
    means: The file or export that the mount points to was replaced or removed on the server, as happens after a failover or a restore.
    next: Check that the export still exists, then delete the pod so that the volume is mounted afresh. A container restart keeps the old mount.
    command: [kubectl, get, pvc, -n, "{namespace}"]
    origin: bminor/glibc sysdeps/gnu/errlist.h; golang/go src/syscall/zerrors_linux_amd64.go
    hits:
      - "ls: cannot access '/shared/uploads': Stale file handle"
      - "OSError: [Errno 116] Stale file handle"
      - "stat /shared/uploads: stale NFS file handle"
    near_misses:
      - "Removed stale file /tmp/app.pid"

  - id: fuse-mount-disconnected
    match:
      - "'<path>': Transport endpoint is not connected"
      - "stat <path>: transport endpoint is not connected"
      - "[Errno 107] Transport endpoint is not connected: '<path>'"
    rank: general
    title: the driver behind its mount has gone[ at {path}]
    means: A FUSE volume is served by a process on the node. When that process restarts, the mounts that it served stay broken.
    next: Find out why the storage driver's pod on this node restarted, then delete this pod so that the volume is mounted again.
    origin: bminor/glibc sysdeps/gnu/errlist.h
    hits:
      - "ls: cannot access '/mnt/bucket': Transport endpoint is not connected"
      - "stat /mnt/bucket: transport endpoint is not connected"
      - "OSError: [Errno 107] Transport endpoint is not connected: '/mnt/bucket'"
    near_misses:
      - "getpeername failed: Transport endpoint is not connected"

  - id: disk-io-error
    match:
      - "write <path>: input/output error"
      - "read <path>: input/output error"
      - '"<path>": Input/output error'
      - "Input/output error"
      - "EIO: i/o error"
      - "Structure needs cleaning"
      - "Buffer I/O error on dev"
      - "EXT4-fs error (device <path>)"
    unless:
      - "/dev/ptmx"
      - "/dev/pts/<_>"
      - "not supported on this virtual machine"
    rank: general
    title: the storage fails to read or write[ {path}]
    means: The error comes from below the program. The volume lost its connection to the storage, or the disk or its file system is damaged.
    next: Read the node's kernel log for the device, and check the volume's health at the storage system. Take a snapshot before any repair.
    command: [journalctl, -k, -p, err]
    origin: bminor/glibc sysdeps/gnu/errlist.h; golang/go src/syscall/zerrors_linux_amd64.go; libuv/libuv include/uv.h
    hits:
      - "write /data/wal/00000412: input/output error"
      - "read /data/wal/00000412: input/output error"
      - 'could not read block 0 in file "base/16384/2601": Input/output error'
      - "OSError: [Errno 5] Input/output error"
      - "Error: EIO: i/o error, write"
      - "ls: cannot access '/data/index': Structure needs cleaning"
      - "Buffer I/O error on dev sdb, logical block 0, lost async page write"
      - "EXT4-fs error (device sdb): ext4_find_entry:1455: reading directory lblock 0"
    near_misses:
      - "read /dev/ptmx: input/output error"

  - id: memory-lock-refused
    match:
      - "memory locking requested for <_> process but memory is not locked"
      - "Failed to lock memory: cannot allocate memory"
    title: it may not lock its memory
    means: The program is set to keep its memory out of swap, which needs IPC_LOCK or a higher memlock limit than containers get.
    next: Add the capability IPC_LOCK, or turn locking off (bootstrap.memory_lock, disable_mlock) if the nodes have no swap.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=pod:.spec.securityContext,containers:.spec.containers[*].securityContext",
      ]
    alone: always
    origin: elastic/elasticsearch server/src/main/java/org/elasticsearch/bootstrap/BootstrapChecks.java; hashicorp/vault vault/core.go
    hits:
      - "[1]: memory locking requested for elasticsearch process but memory is not locked"
      - "Error initializing core: Failed to lock memory: cannot allocate memory"
    near_misses:
      - "Mlock: supported: true, enabled: false"

  - id: command-killed
    match:
      - "terminated with exit code 137"
      - "exited with code 137"
      - "exit status 137"
      - "with exit code: 137"
      - "non-zero code: 137"
      - "signal: killed"
      - "line <_#>: <_#> Killed"
      - "^Exit Code: 137$"
    during: [unknown-error]
    rank: general
    title: "a command was killed with SIGKILL, most often for lack of memory"
    means: "Code 137 is SIGKILL. The kernel sends it when the container or the node is out of memory, and the kubelet when the pod is evicted or deleted."
    next: "Look for OOMKilled in the pod's status, and for an eviction or a scale-down in the events. If it was memory, raise the container's memory request and limit."
    command: [kubectl, get, events, -A, --field-selector, type=Warning]
    origin: "kubernetes/client-go tools/remotecommand/v4.go; golang/go src/os/exec_posix.go"
    hits:
      - "terminated with exit code 137"
      - "exited with code 137"
      - "exit status 137"
      - "with exit code: 137"
      - "non-zero code: 137"
      - "run step: signal: killed"
      - "line 7: 7 Killed"
      - "Exit Code: 137"
    near_misses:
      - "command terminated with exit code 1"

  - id: command-not-in-image
    match:
      - "terminated with exit code 127"
      - "exit status 127"
      - "exited with code 127"
    during: [unknown-error]
    rank: general
    title: "a command that it ran is not installed"
    means: "127 is the shell's code for a program or a library that is not found."
    next: "Check the command against what the image holds and its PATH, or use an image that has it."
    origin: "POSIX, Shell Command Language"
    hits:
      - "terminated with exit code 127"
      - "exit status 127"
      - "exited with code 127"
    near_misses:
      - "exit status 1"

  - id: kernel-module-missing
    match:
      - "Module <module> not found in directory"
      - "could not insert module <module>"
      - "modprobe: ERROR: could not insert '<module>'"
    rank: general
    title: "the node's kernel cannot load the module {module}"
    means: "The module is not installed for the running kernel, or the container does not see /lib/modules."
    next: "On the node, install the modules package of the running kernel and run modprobe {module}. A container needs /lib/modules mounted."
    origin: "kmod tools/modprobe.c"
    hits:
      - "Module rbd not found in directory"
      - "could not insert module rbd"
      - "modprobe: ERROR: could not insert 'rbd'"
    near_misses:
      - "Module rbd loaded"

  - id: resource-busy
    match:
      - "device or resource busy"
      - "text file busy"
    during: [unknown-error]
    rank: general
    title: "a file, mount or device is still in use"
    means: "Another process or mount holds it, or it is itself a mount point and cannot be removed or replaced."
    next: "On the node, find the holder with fuser -m or in /proc/*/mountinfo, and stop or unmount it."
    origin: "errno(3) EBUSY"
    hits:
      - "device or resource busy"
      - "text file busy"
    near_misses:
      - "the device is idle"
