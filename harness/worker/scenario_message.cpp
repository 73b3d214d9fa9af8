#include "scenario_message.h"

#include "driver/adapter_loader.h"
#include "json.h"

namespace greencts {

Scenario parse_scenario(const std::string& text) try {
  using messages::Json;
  const Json json = Json::parse(text);
  const auto kernel = [&](const char* role) {
    const Json& given = json.at(role);
    return KernelRequest{given.at("kernel"), given.at("microseconds"), given.at("blocks")};
  };
  Scenario scenario{json.at("name"),      kernel("critical"),
                    kernel("background"), {},
                    json.at("partition"), json.at("arrivals_per_second"),
                    json.at("seconds")};
  const Json& targets = json.at("targets");
  for (std::size_t i = 0; i == 0 || i < targets.size(); ++i) {
    scenario.targets.push_back({targets.at(i).at(0), targets.at(i).at(1)});
  }
  return scenario;
} catch (const nlohmann::json::exception& error) {
  refuse(std::string{"--scenario: "} + error.what());
}

}  // namespace greencts
