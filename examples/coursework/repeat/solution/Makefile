repeat: repeat.c
	$(CC) -Wall -o $@ $<
