add_test(NAME contests COMMAND /usr/bin/python3 -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p *_test.py)
set_tests_properties(contests PROPERTIES TIMEOUT 900 ENVIRONMENT JUDGE=$<TARGET_FILE:judge>)
