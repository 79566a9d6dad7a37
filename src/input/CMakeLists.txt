reel_module(input USES base HEADERS input_event.h input_state.h device_event.h controls.h
            input_script.h quality.h settings.h)
