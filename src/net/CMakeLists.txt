reel_module(net USES base world HEADERS uplink.h rollback.h session.h PACKAGES libenet libsodium)
