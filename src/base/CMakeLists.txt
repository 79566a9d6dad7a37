reel_module(base HEADERS error.h memory.h math.h hash.h random.h jobs.h file.h fields.h data.h
            PACKAGES libxxhash)
target_link_libraries(reel_base PUBLIC Threads::Threads m)
