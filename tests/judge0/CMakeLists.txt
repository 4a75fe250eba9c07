add_test(NAME judge0 COMMAND /usr/bin/python3 -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p *_test.py)
set_tests_properties(judge0 PROPERTIES TIMEOUT 900 ENVIRONMENT JUDGE=$<TARGET_FILE:judge>)
