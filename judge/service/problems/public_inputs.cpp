#include "judge/service/problems/public_inputs.hpp"

#include "judge/files/hash.hpp"
#include "judge/files/zip_writer.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/wire/json.hpp"

namespace judge {

bool offers_inputs(const Revision& revision) {
  return revision.rules.task.is_output_only() &&
         std::ranges::count(revision.statement_files, kPublicInputs, &StoredFile::name) == 0;
}

Hash zip_of_inputs(Judgehost& judgehost, const Revision& revision) {
  const Strings& answer_files = revision.rules.task.solution_files;
  std::vector<StoredFile> inputs;
  for (const Test& test : revision.tests)
    if (!test.sample) inputs.push_back({.name = input_name_for(answer_files.at(inputs.size())), .content = test.input});
  return judgehost.cache().remember(hash_of_parts({"public inputs", to_json(inputs)}), [&] {
    ZipWriter zip;
    for (const StoredFile& input : inputs) zip.add_file(input.name, Spool{read_all(judgehost.open(input.content))});
    const Spool bytes = std::move(zip).finish();
    return judgehost.cache().put(bytes.read({.size = bytes.size()}));
  });
}

}  // namespace judge
