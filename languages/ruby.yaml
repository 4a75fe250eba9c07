ruby:
  name: Ruby
  secondary: true
  extensions: [.rb]
  package: ruby
  tools: [ruby]
  versioned: [/usr/lib/*-linux-gnu/libruby*]
  grants: ['{home}/lib/ruby', /usr/share/rubygems-integration, /var/lib/gems]
  # Its own stack would end a recursion at a depth of about 10000.
  environment: [RUBY_THREAD_VM_STACK_SIZE=134217728]
  compile:
    - '{ruby}'
    - --disable-gems
    - -e
    - |
      ARGV.each do |name|
        RubyVM::InstructionSequence.compile_file(name)
      rescue SyntaxError => error
        abort error.message
      end
    - '{sources}'
  run: '{ruby} -I. {main}'
  # As Debian 13 builds it, it would touch the whole of a limited stack at its start.
  unlimited_stack: true
  memory_allowance: 16MB
  out_of_memory: [(NoMemoryError)]
  probes:
    AC: puts gets.split.sum(&:to_i)
    TLE: loop {}
    MLE: puts ("x" * (256 << 20)).size
