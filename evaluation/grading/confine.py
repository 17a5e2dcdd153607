"""Confines this process with Linux's Landlock and seccomp, and then runs a command in it.

It is run as a script, with its `Walls` as JSON and then the command, and needs only the standard
library. What it gives up, neither the command nor any child of it can get back.
"""

import ctypes
import errno
import json
import os
import resource
import socket
import struct
import sys
import termios
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Walls(NamedTuple):
    """What the confined process may read, write and use."""

    readable: list[str]
    writable: list[str]
    memory_bytes: int
    file_bytes: int
    newest_landlock: int
    """The newest version of Landlock whose features are used."""


# Landlock's system calls and rights, from linux/landlock.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = 1, 2, 4, 8, 16, 32
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
FIRST_RIGHTS = MOVE - 1
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
READING = EXECUTE | READ_FILE | READ_DIR
WRITING = READING | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
"""The rights in a writable folder.

No links and no pipes: Lamplight reads that folder afterwards, with the user's rights.
"""
SCOPE_SIGNALS = 2
HAS_MOVE, HAS_TRUNCATE, HAS_SCOPES = 2, 3, 6
"""The version of Landlock that brought each."""

# From seccomp.h, linux/prctl.h and linux/capability.h.
ALLOW, ANSWER = 0x7FFF0000, 0x00050000
MASKED_EQUAL = 7
NO_NEW_PRIVILEGES = 38
CAPABILITIES_VERSION = 0x20080522
WHOLE = 0xFFFFFFFF

HARMLESS = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile copy_file_range fsync fdatasync ftruncate fadvise64 flock
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename
    renameat renameat2 link linkat
    brk mmap munmap mremap mprotect madvise msync mincore membarrier
    clone fork vfork execve exit exit_group wait4 waitid pidfd_open futex rseq set_robust_list
    set_tid_address arch_prctl prctl sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_min sched_get_priority_max
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm getitimer setitimer nanosleep clock_nanosleep clock_gettime
    clock_getres gettimeofday time times timerfd_create timerfd_settime timerfd_gettime
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    recvfrom recvmsg shutdown getsockname getpeername getsockopt setsockopt
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getgroups getresuid
    getresgid getrlimit setrlimit getrusage getpriority getcpu getrandom sysinfo uname
""".split()
PRETENDED = "chmod fchmod fchmodat utime utimes utimensat setsid setpgid".split()
"""Calls that report success and do nothing.

Landlock doesn't guard a file's mode or times, which ordinary copying sets. A process that can't
leave its group can't outlive the episode.
"""
ATTRIBUTES = "listxattr llistxattr flistxattr getxattr lgetxattr fgetxattr".split()
"""Calls that are answered as if the disk had no extended attributes."""
SIGNALLING = "kill tkill tgkill pidfd_send_signal".split()
CONTROLS = "TCGETS TIOCGWINSZ FIONBIO FIONREAD FIOCLEX FIONCLEX".split()
FILE_COMMANDS = (*range(8), 36, 37, 38, 1030, 1031, 1032)
"""The fcntl commands allowed: descriptors, locks and pipes. Others can signal processes."""


class Argument(ctypes.Structure):
    """libseccomp's test of one argument of a system call."""

    _fields_ = (
        ("index", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


def argument(index: int, value: int, mask: int = WHOLE) -> Argument:
    return Argument(index, MASKED_EQUAL, mask, value)


def allowed_calls(landlock: int) -> Iterator[tuple[str, list[Argument]]]:
    """Each system call that may be made, with what its arguments must be.

    A socket can be made, but never connected or bound: the only connections are those handed in.
    """
    yield from ((name, []) for name in HARMLESS)
    stream = argument(1, socket.SOCK_STREAM, mask=0xF)
    yield "socketpair", [argument(0, socket.AF_UNIX), stream]
    for protocol in (0, socket.IPPROTO_TCP):
        yield "socket", [argument(0, socket.AF_INET), stream, argument(2, protocol)]
    for name, flags in (("sendto", 3), ("sendmsg", 2)):  # A fast open connects as it sends.
        yield name, [argument(flags, 0, mask=socket.MSG_FASTOPEN)]
    for name, flags in (("open", 1), ("openat", 2)):  # Early Landlock lets a reader truncate.
        yield name, [argument(flags, 0, mask=os.O_TRUNC)]
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield name, [argument(flags, mode, mask=os.O_ACCMODE)]
    yield from (("ioctl", [argument(1, getattr(termios, name))]) for name in CONTROLS)
    yield from (("fcntl", [argument(1, command)]) for command in FILE_COMMANDS)
    yield from ((name, [argument(0, 0)]) for name in ("prlimit64", "sched_setaffinity"))
    if landlock >= HAS_TRUNCATE:
        yield "truncate", []
    if landlock >= HAS_SCOPES:
        yield from ((name, []) for name in SIGNALLING)
    else:
        yield "kill", [argument(0, 0)]  # Its own group.


def restrict_calls(landlock: int) -> None:
    """Install the seccomp filter.

    A call that isn't allowed fails as if the kernel lacked it, which libraries can cope with.
    """
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(ANSWER | errno.ENOSYS))
    rules = [(ALLOW, name, tests) for name, tests in allowed_calls(landlock)]
    rules += [(ANSWER, name, []) for name in PRETENDED]
    rules += [(ANSWER | errno.EACCES, name, []) for name in ("connect", "bind", "listen")]
    rules += [(ANSWER | errno.ENOTSUP, name, []) for name in ATTRIBUTES]
    for action, name, tests in rules:
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # Else this kind of processor has no such call.
            array = (Argument * len(tests))(*tests)
            library.seccomp_rule_add_array(context, action, number, len(tests), array)
    if fault := library.seccomp_load(context):
        raise OSError(f"seccomp: {os.strerror(-fault)}")


def restrict_files(libc: ctypes.CDLL, walls: Walls) -> int:
    """Apply Landlock, and return the version of it that was used."""

    def call(*arguments: int | bytes | None) -> int:
        wide = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
        if (result := int(libc.syscall(*wide))) < 0:
            raise OSError(f"Landlock: {os.strerror(ctypes.get_errno())}")
        return result

    version = min(call(CREATE_RULESET, None, 0, 1), walls.newest_landlock)
    handled = FIRST_RIGHTS
    if version >= HAS_MOVE:
        handled |= MOVE
    if version >= HAS_TRUNCATE:
        handled |= TRUNCATE
    attributes = struct.pack("=QQQ", handled, 0, SCOPE_SIGNALS if version >= HAS_SCOPES else 0)
    ruleset = call(CREATE_RULESET, attributes, len(attributes), 0)
    for paths, rights in ((walls.readable, READING), (walls.writable, WRITING)):
        for path in filter(os.path.exists, paths):
            granted = rights if Path(path).is_dir() else rights & FILE_RIGHTS
            rule = struct.pack("=Qi", granted & handled, os.open(path, os.O_PATH))
            call(ADD_RULE, ruleset, 1, rule, 0)
    call(RESTRICT_SELF, ruleset, 0)
    return version


def give_up_privileges(libc: ctypes.CDLL) -> None:
    """Drop root's capabilities, and any way of gaining some."""
    header = struct.pack("=Ii", CAPABILITIES_VERSION, 0)
    flags = map(ctypes.c_ulong, (1, 0, 0, 0))
    if libc.prctl(NO_NEW_PRIVILEGES, *flags) or libc.capset(header, bytes(24)):
        raise OSError(f"privileges: {os.strerror(ctypes.get_errno())}")


def limit(kind: int, most: int) -> None:
    present = resource.getrlimit(kind)[1]
    lowest = most if present == resource.RLIM_INFINITY else min(most, present)
    resource.setrlimit(kind, (lowest, lowest))


def main() -> None:
    walls, command = Walls(*json.loads(sys.argv[1])), sys.argv[2:]
    libc = ctypes.CDLL(None, use_errno=True)
    try:
        limit(resource.RLIMIT_DATA, walls.memory_bytes)
        limit(resource.RLIMIT_FSIZE, walls.file_bytes)
        limit(resource.RLIMIT_CORE, 0)
        give_up_privileges(libc)
        restrict_calls(restrict_files(libc, walls))
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
