"""What an autograder written with unittest needs in order to write results.json."""
