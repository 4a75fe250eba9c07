haskell:
  name: Haskell
  secondary: true
  extensions: [.hs]
  package: ghc
  tools: [ghc, gcc, as, ld]
  versioned: [/var/lib/ghc/package.conf.d]
  compiler_grants:
    [/usr/lib/ghc, /usr/lib/haskell-packages, /var/lib/ghc, /bin/sh, /bin/bash, /usr/bin/*-linux-gnu-gcc*,
     /usr/bin/*ld.bfd, /usr/include, /usr/lib/linux/uapi, /usr/lib/gcc, /usr/libexec/gcc]
  # The runtime's clock needs a timer, which no guest may have. Threads then take turns at each collection.
  environment: [GHCRTS=-V0]
  options: [-O]
  # Its usual linker, gold, fails unless it may list all of /usr/lib.
  compile: '{ghc} --make -v0 {options} -rtsopts -outputdir .built -optl-fuse-ld=bfd {flags} {sources} -o program'
  linkers: ['ld.lld -optl-fuse-ld=lld -optl-s -optl-Wl,--threads=1']
  keep: [program]
  run: ./program
  out_of_memory: [out of memory, heap overflow, Unable to commit]
  probes:
    AC: main = getLine >>= print . sum . map read . words
    TLE: 'main = print (until (> 1000000000000000000) (+ 1) (0 :: Int))'
    MLE: |
      import qualified Data.ByteString as Bytes
      main = print (Bytes.count 1 (Bytes.replicate (256 * 1024 * 1024) 1))
