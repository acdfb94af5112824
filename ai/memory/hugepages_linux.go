package memory

import "golang.org/x/sys/unix"

// preferHugePages spares random lookups a page walk each. It is only advice.
func preferHugePages(mapping []byte) { _ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) }
