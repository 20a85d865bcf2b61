//! How much memory the transposition table may take.

/// A table of up to this size is never reduced.
const ALWAYS_GRANTED: usize = 256;

/// `megabytes`, or three quarters of the free memory if that is less.
///
/// Linux grants an allocation that it cannot back, and kills the process when the memory is used.
/// Other systems refuse the allocation or swap, and have none of these files.
pub fn affordable(megabytes: usize) -> usize {
    if megabytes <= ALWAYS_GRANTED || !cfg!(target_os = "linux") {
        return megabytes;
    }
    let free = free_megabytes(|path| std::fs::read_to_string(path).ok());
    free.map_or(megabytes, |free| megabytes.min((free / 4 * 3).max(1)))
}

/// Asks Linux to back the `length` bytes at `start` with huge pages. Each probe of the table then
/// spares the processor a walk through the page tables.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "it is a system call")]
pub fn prefer_huge_pages(start: std::ptr::NonNull<u8>, length: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = start.align_offset(HUGE_PAGE);
    let whole = length.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: this advice changes no contents, and a refusal does no harm.
    unsafe {
        libc::madvise(start.as_ptr().wrapping_add(skipped).cast(), whole, libc::MADV_HUGEPAGE)
    };
}

/// The least of the system's available memory and the limits of the process's control groups.
fn free_megabytes(read: impl Fn(&str) -> Option<String>) -> Option<usize> {
    let system = read("/proc/meminfo").and_then(|text| {
        let kilobytes = text.split_once("MemAvailable:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<u64>().ok()? << 10)
    });
    let groups = read("/proc/self/cgroup").unwrap_or_default();
    let limits =
        groups.lines().filter_map(|line| match line.split_once(':')?.1.split_once(':')? {
            ("", group) => Some(("/sys/fs/cgroup", group, "memory.max")),
            ("memory", group) => Some(("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes")),
            _ => None,
        });
    let limits = limits.flat_map(|(root, group, file)| {
        let ends = group.match_indices('/').map(|(end, _)| end).chain([group.len()]);
        ends.map(move |end| format!("{root}{}/{file}", &group[..end]))
    });
    let limits = limits.filter_map(|path| read(&path)?.trim().parse::<u64>().ok());
    usize::try_from(limits.chain(system).min()? >> 20).ok()
}

#[test]
fn free_memory_is_the_least_of_the_system_and_every_enclosing_group() {
    let free = |files: &[(&str, &str)]| {
        free_megabytes(|path| files.iter().find(|it| it.0 == path).map(|it| it.1.into()))
    };
    let system = ("/proc/meminfo", "MemFree: 1 kB\nMemAvailable:  4194304 kB\n");
    let group = ("/proc/self/cgroup", "0::/a/b\n");
    assert_eq!(free(&[]), None);
    assert_eq!(free(&[system, group, ("/sys/fs/cgroup/a/b/memory.max", "max\n")]), Some(4096));
    assert_eq!(free(&[system, group, ("/sys/fs/cgroup/a/memory.max", "1073741824\n")]), Some(1024));
    let old = [
        ("/proc/self/cgroup", "4:memory:/x\n"),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912"),
    ];
    assert_eq!(free(&old), Some(512));
}
